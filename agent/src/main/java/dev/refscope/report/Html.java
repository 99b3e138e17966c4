package dev.refscope.report;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import org.owasp.encoder.Encode;

/** Builds HTML and inline SVG. Every text and every attribute value is escaped on its way in. */
final class Html {
  private final StringBuilder out = new StringBuilder();
  private final Deque<String> open = new ArrayDeque<>();

  /**
   * Starts an element.
   *
   * @param tag its name, with a class after a dot as in CSS
   * @param attributes names and values in turn
   */
  Html open(String tag, Object... attributes) {
    String[] nameAndClass = tag.split("\\.", 2);
    open.push(nameAndClass[0]);
    out.append('<').append(nameAndClass[0]);
    if (nameAndClass.length > 1) {
      attribute("class", nameAndClass[1].replace('.', ' '));
    }
    for (int i = 0; i < attributes.length; i += 2) {
      attribute(attributes[i], attributes[i + 1]);
    }
    out.append('>');
    return this;
  }

  private void attribute(Object name, Object value) {
    out.append(' ').append(name).append("=\"");
    text(value.toString());
    out.append('"');
  }

  Html close() {
    out.append("</").append(open.pop()).append('>');
    return this;
  }

  Html text(String text) {
    out.append(Encode.forHtml(Words.printable(text)));
    return this;
  }

  /** An element around a text; nothing at all for an empty text. */
  Html element(String tag, String text, Object... attributes) {
    return text.isEmpty() ? this : open(tag, attributes).text(text).close();
  }

  /** A table whose first {@code textColumns} hold names, and whose others hold numbers. */
  Html table(int textColumns, List<String> header, List<List<String>> rows) {
    open("div.scrolls").open("table");
    row("th", textColumns, header);
    rows.forEach(cells -> row("td", textColumns, cells));
    return close().close();
  }

  private void row(String tag, int textColumns, List<String> cells) {
    open("tr");
    for (int i = 0; i < cells.size(); i++) {
      open(i < textColumns ? tag : tag + ".number").text(cells.get(i)).close();
    }
    close();
  }

  @Override
  public String toString() {
    return out.toString();
  }
}
