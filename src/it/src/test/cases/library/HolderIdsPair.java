// Three holders take counts and one loop gives them back: only the ids tell whose is left.
// expect: Leak
//   objectClass: Stream
import dev.refscope.RefBase;
import java.util.List;

public class HolderIdsPair {
  static final boolean FIXED = Boolean.getBoolean("fixed");

  static final class Stream extends RefBase {}

  static void play() {
    Object decoder = new Object();
    Object mixer = new Object();
    Object meter = new Object();
    Stream stream = new Stream();
    stream.incStrong(decoder);
    stream.incStrong(mixer); // suspect
    stream.incStrong(meter);
    for (Object holder : FIXED ? List.of(decoder, mixer, meter) : List.of(decoder, meter)) {
      stream.decStrong(holder);
    }
  }

  public static void main(String[] args) {
    play();
  }
}
