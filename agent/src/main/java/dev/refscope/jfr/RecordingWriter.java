package dev.refscope.jfr;

import dev.refscope.jfr.Journal.Entry;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.lang.reflect.Field;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import jdk.jfr.Event;

/**
 * Writes a recording of one chunk, an event at a time. The JVM's recorder cannot be used, since it
 * ends the JVM when a disk is full; Mission Control's writer holds the whole file in the heap.
 */
final class RecordingWriter {
  private static final int MAJOR_VERSION = 2;
  private static final int COMPRESSED_NUMBERS = 1;
  private static final int SCHEMA_EVENT = 0;
  private static final int CONSTANTS_EVENT = 1;
  private static final int UNKNOWN_BYTECODE_INDEX = -1;

  /** The values of one type that events refer to. Their ids start at 1, since 0 is none. */
  private record Pool(Map<Object, Integer> ids, Encoder values) {}

  private final Schema schema;
  private final Instant start;
  private final Map<String, Pool> pools = new HashMap<>();

  RecordingWriter(Schema schema, Instant start) {
    this.schema = schema;
    this.start = start;
  }

  void write(List<Entry> entries, Path file) throws IOException, IllegalAccessException {
    try (RandomAccessFile out = new RandomAccessFile(file.toFile(), "rw")) {
      out.seek(Chunks.HEADER_BYTES);
      for (Entry entry : entries) {
        encode(entry).writeTo(out);
      }
      long end = ticks(Instant.now());
      long constantsAt = out.getFilePointer();
      constants().writeTo(out);
      long schemaAt = out.getFilePointer();
      // A reader takes chunks whose schemas have one id to share their constants too.
      long schemaId = System.nanoTime();
      begin(SCHEMA_EVENT, 0, 0).number(schemaId).append(schema.encode()).writeTo(out);
      ByteBuffer header =
          ByteBuffer.allocate(Chunks.HEADER_BYTES)
              .putInt(Chunks.MAGIC)
              .putInt(MAJOR_VERSION << Short.SIZE)
              .putLong(out.length())
              .putLong(constantsAt)
              .putLong(schemaAt)
              .putLong(Duration.between(Instant.EPOCH, start).toNanos())
              .putLong(end)
              .putLong(0)
              .putLong(Duration.ofSeconds(1).toNanos())
              .putInt(COMPRESSED_NUMBERS);
      out.seek(0);
      out.write(header.array());
    }
  }

  private long ticks(Instant time) {
    return Math.max(0, Duration.between(start, time).toNanos());
  }

  private static Encoder begin(int type, long ticks, long duration) {
    return new Encoder().number(type).number(ticks).number(duration);
  }

  private Encoder encode(Entry entry) throws IllegalAccessException {
    Event event = entry.event().get();
    Encoder out =
        begin(schema.id(event.getClass()), ticks(entry.start()), entry.nanos())
            .number(thread(entry.threadName(), entry.threadId()))
            .number(entry.stack().isEmpty() ? 0 : stack(entry.stack()));
    for (Field field : schema.fields(event.getClass())) {
      Object value = field.get(event);
      if (value instanceof Number number) {
        out.number(number.longValue());
      } else if (value instanceof Boolean flag) {
        out.flag(flag);
      } else {
        out.text((String) value);
      }
    }
    return out;
  }

  private int thread(String name, long id) {
    return constant(Schema.THREAD, List.of(name, id), () -> new Encoder().text(name).number(id));
  }

  private int stack(List<StackTraceElement> frames) {
    return constant(Schema.STACK, frames, () -> encodeStack(frames));
  }

  private Encoder encodeStack(List<StackTraceElement> frames) {
    int kept = Math.min(frames.size(), Journal.MAX_FRAMES);
    Encoder out = new Encoder().flag(kept < frames.size()).number(kept);
    for (StackTraceElement frame : frames.subList(0, kept)) {
      out.number(method(frame.getClassName(), frame.getMethodName())).number(frame.getLineNumber());
      out.number(UNKNOWN_BYTECODE_INDEX).text(frame.isNativeMethod() ? "Native" : "Unknown");
    }
    return out;
  }

  /** A stack trace has no descriptors, and readers need one. */
  private int method(String className, String name) {
    int type =
        constant(Schema.CLASS, className, () -> new Encoder().text(className.replace('.', '/')));
    return constant(
        Schema.METHOD,
        List.of(type, name),
        () -> new Encoder().number(type).text(name).text("()V"));
  }

  private int constant(String type, Object key, Supplier<Encoder> value) {
    Pool pool = pools.computeIfAbsent(type, added -> new Pool(new HashMap<>(), new Encoder()));
    return pool.ids()
        .computeIfAbsent(
            key,
            added -> {
              int id = pool.ids().size() + 1;
              pool.values().number(id).append(value.get());
              return id;
            });
  }

  private Encoder constants() {
    // No other such event comes before this one, and it ends no flush.
    Encoder out = begin(CONSTANTS_EVENT, 0, 0).number(0).flag(false).number(pools.size());
    pools.forEach(
        (type, pool) ->
            out.number(schema.id(type)).number(pool.ids().size()).append(pool.values()));
    return out;
  }
}
