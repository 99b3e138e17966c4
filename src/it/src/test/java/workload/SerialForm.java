package workload;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.ObjectInputStream;
import java.io.ObjectOutputStream;
import java.io.Serializable;
import java.util.HexFormat;
import java.util.function.Consumer;

/** Prints the serial form of a counted class, of its holder and of a lambda, and uses copies. */
public final class SerialForm implements Serializable {
  private final Page page = new Page(3);
  private final Consumer<Page> closer = (Consumer<Page> & Serializable) Page::release;
  private final Runnable pin = (Runnable & Serializable) () -> page.retain();

  public static void main(String[] args) throws Exception {
    SerialForm original = new SerialForm();
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    try (ObjectOutputStream out = new ObjectOutputStream(bytes)) {
      out.writeObject(original);
    }
    System.out.println(HexFormat.of().formatHex(bytes.toByteArray()));

    SerialForm read =
        (SerialForm)
            new ObjectInputStream(new ByteArrayInputStream(bytes.toByteArray())).readObject();
    Page clone = original.page.copy();
    original.close();
    read.close();
    clone.retain();
    clone.release();
    clone.release();
  }

  private void close() {
    pin.run();
    closer.accept(page);
    page.release();
  }
}
