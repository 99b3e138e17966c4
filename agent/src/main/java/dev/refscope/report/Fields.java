package dev.refscope.report;

import com.google.gson.GsonBuilder;
import com.google.gson.JsonArray;
import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import com.google.gson.JsonParser;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Collectors;

/**
 * A JSON object, built and read by name. A missing field reads as empty and an unknown one is
 * ignored, so that releases can read each other's documents.
 */
public final class Fields {
  private final JsonObject object;

  public Fields() {
    this(new JsonObject());
  }

  private Fields(JsonObject object) {
    this.object = object;
  }

  public static Fields parse(String json) {
    return new Fields(JsonParser.parseString(json).getAsJsonObject());
  }

  public Fields with(String name, String value) {
    object.addProperty(name, value);
    return this;
  }

  public Fields with(String name, long value) {
    object.addProperty(name, value);
    return this;
  }

  public Fields with(String name, boolean value) {
    object.addProperty(name, value);
    return this;
  }

  public Fields with(String name, Fields value) {
    object.add(name, value.object);
    return this;
  }

  public Fields with(String name, List<String> values) {
    JsonArray array = new JsonArray();
    values.forEach(array::add);
    object.add(name, array);
    return this;
  }

  public <T> Fields with(String name, List<T> values, Function<T, Fields> write) {
    JsonArray array = new JsonArray();
    values.forEach(value -> array.add(write.apply(value).object));
    object.add(name, array);
    return this;
  }

  public boolean has(String name) {
    return object.has(name);
  }

  public String text(String name) {
    return has(name) ? object.get(name).getAsString() : "";
  }

  public long number(String name) {
    return has(name) ? object.get(name).getAsLong() : 0;
  }

  public boolean flag(String name) {
    return has(name) && object.get(name).getAsBoolean();
  }

  public Fields fields(String name) {
    return has(name) ? new Fields(object.getAsJsonObject(name)) : new Fields();
  }

  public List<String> texts(String name) {
    return elements(name).stream().map(JsonElement::getAsString).toList();
  }

  public <T> List<T> list(String name, Function<Fields, T> read) {
    return elements(name).stream().map(e -> read.apply(new Fields(e.getAsJsonObject()))).toList();
  }

  private List<JsonElement> elements(String name) {
    return has(name) ? object.getAsJsonArray(name).asList() : List.of();
  }

  /** The object as indented JSON. */
  public String pretty() {
    return new GsonBuilder()
        .setPrettyPrinting()
        .disableHtmlEscaping()
        .create()
        .toJson(object)
        .lines()
        .map(Words::printable)
        .collect(Collectors.joining("\n", "", "\n"));
  }

  /** The object as one line of JSON. */
  @Override
  public String toString() {
    return Words.printable(object.toString());
  }
}
