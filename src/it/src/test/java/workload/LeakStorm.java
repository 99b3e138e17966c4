package workload;

/** Leaks pages as fast as it can. Arguments: how many, and the bytes in each. */
public final class LeakStorm {
  public static void main(String[] args) {
    int size = Integer.parseInt(args[1]);
    long bytes = 0;
    for (long i = Long.parseLong(args[0]); i > 0; i--) {
      bytes += forget(size);
    }
    System.out.println("leaked " + bytes);
  }

  private static int forget(int size) {
    return new Page(size).size();
  }
}
