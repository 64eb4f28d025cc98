// Compiles a file over and over on two threads, until the flight recording has the wanted size. The
// compiler has thousands of methods and deep, varied stacks.
// usage: java -XX:StartFlightRecording=... Compile.java BYTES FILE
import java.nio.file.Files;
import java.nio.file.Path;
import javax.tools.ToolProvider;
import jdk.jfr.FlightRecorder;
import jdk.jfr.Recording;

public class Compile {
    public static void main(String[] arguments) throws Exception {
        final Recording recording = FlightRecorder.getFlightRecorder().getRecordings().get(0);

        for (int worker = 0; worker < 2; worker++) {
            final String folder = Files.createDirectories(Path.of("classes-" + worker)).toString();

            new Thread(() -> {
                while (recording.getSize() < Long.parseLong(arguments[0]))
                    ToolProvider.getSystemJavaCompiler().run(null, null, null, "-proc:none", "-d", folder, arguments[1]);
            }).start();
        }
    }
}
