// For test-record-command.c: Hot END
public class Hot {
  static long total;

  static void grind() {
    for (long i = 0; i < 40000000; i++) total = (total * 3 + i) % 1000003;
  }

  public static void main(String[] arguments) throws Exception {
    grind();
    new java.io.File("ready").createNewFile();
    if (arguments[0].equals("crash")) throw new IllegalStateException("crash");
    while (arguments[0].equals("never")) grind();
    System.out.println("done");
    System.exit(3);
  }
}
