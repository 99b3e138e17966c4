package dev.refscope.jfr;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayOutputStream;
import java.io.DataOutput;
import java.io.IOException;

/** The bytes of one event in a recording file. */
final class Encoder {
  private static final int UTF_8_TEXT = 3;
  private static final int SIZE_BYTES = 4;

  private final ByteArrayOutputStream bytes = new ByteArrayOutputStream();

  /** Seven bits a byte, lowest first; a ninth byte has eight. */
  Encoder number(long value) {
    long rest = value;
    for (int i = 0; i < Long.BYTES && (rest >>> 7) != 0; i++, rest >>>= 7) {
      bytes.write((int) rest | 0x80);
    }
    bytes.write((int) rest);
    return this;
  }

  Encoder flag(boolean value) {
    return number(value ? 1 : 0);
  }

  Encoder text(String value) {
    byte[] encoded = value.getBytes(UTF_8);
    number(UTF_8_TEXT).number(encoded.length);
    bytes.writeBytes(encoded);
    return this;
  }

  Encoder append(Encoder more) {
    bytes.writeBytes(more.bytes.toByteArray());
    return this;
  }

  /** Writes the event after its size, which counts itself and so is padded to a fixed width. */
  void writeTo(DataOutput out) throws IOException {
    int size = SIZE_BYTES + bytes.size();
    out.write(
        new byte[] {
          (byte) (size | 0x80),
          (byte) (size >> 7 | 0x80),
          (byte) (size >> 14 | 0x80),
          (byte) (size >> 21)
        });
    out.write(bytes.toByteArray());
  }
}
