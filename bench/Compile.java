// usage: java Compile.java SECONDS FILE    compiles FILE over and over on two threads
// The compiler has thousands of methods and deep, varied stacks.
import java.nio.file.Files;
import java.nio.file.Path;
import javax.tools.ToolProvider;

public class Compile {
    public static void main(String[] arguments) throws Exception {
        final long end = System.nanoTime() + Long.parseLong(arguments[0]) * 1_000_000_000L;

        for (int worker = 0; worker < 2; worker++) {
            final String folder = Files.createDirectories(Path.of("classes-" + worker)).toString();

            new Thread(() -> {
                while (System.nanoTime() < end)
                    ToolProvider.getSystemJavaCompiler().run(null, null, null, "-proc:none", "-d", folder, arguments[1]);
            }).start();
        }
    }
}
