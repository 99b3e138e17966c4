// Three classes own each other, once through a list of pointers. The cure clears a field.
// expect: RetainCycle
//   leaked: true
//   cycle: (?s)(?=.*layers)(?=.*effect)(?=.*canvas)
import dev.refscope.RefBase;
import dev.refscope.Sp;
import java.util.ArrayList;
import java.util.List;

public class PointerRingThroughAList {
  static final boolean FIXED = Boolean.getBoolean("fixed");

  static final class Canvas extends RefBase {
    final List<Sp<Layer>> layers = new ArrayList<>();

    @Override
    protected void onDestroy() {
      layers.forEach(Sp::close);
    }
  }

  static final class Layer extends RefBase {
    final Sp<Effect> effect = Sp.empty();

    @Override
    protected void onDestroy() {
      effect.close();
    }
  }

  static final class Effect extends RefBase {
    final Sp<Canvas> canvas = Sp.empty();

    @Override
    protected void onDestroy() {
      canvas.close();
    }
  }

  static void paint() {
    try (Sp<Canvas> canvas = Sp.of(new Canvas())) {
      Layer layer = new Layer();
      Effect blur = new Effect();
      canvas.get().layers.add(Sp.of(layer));
      layer.effect.set(blur);
      blur.canvas.set(canvas.get()); // suspect
      if (FIXED) {
        blur.canvas.close();
      }
    }
  }

  public static void main(String[] args) {
    for (int i = 0; i < 3; i++) {
      paint();
    }
  }
}
