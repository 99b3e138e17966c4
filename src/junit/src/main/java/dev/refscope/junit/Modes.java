package dev.refscope.junit;

import dev.refscope.junit.LeakCheck.Mode;
import java.lang.reflect.AnnotatedElement;
import java.util.Optional;
import org.junit.jupiter.api.extension.ExtensionContext;
import org.junit.platform.commons.support.AnnotationSupport;

/** Reads {@link LeakCheck} from tests. */
final class Modes {
  private Modes() {}

  static Optional<Mode> on(AnnotatedElement element) {
    return AnnotationSupport.findAnnotation(element, LeakCheck.class).map(LeakCheck::value);
  }

  /** That of the nearest annotation. With none, the extension was registered in another way. */
  static Mode of(ExtensionContext context) {
    return context
        .getElement()
        .flatMap(Modes::on)
        .or(() -> context.getParent().map(Modes::of))
        .orElse(Mode.DEFAULT);
  }
}
