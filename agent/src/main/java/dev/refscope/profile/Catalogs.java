package dev.refscope.profile;

import dev.refscope.code.ClassFiles;
import dev.refscope.code.Names;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.WeakHashMap;
import org.jspecify.annotations.Nullable;

/** One {@link Catalog} for each class loader, which is held weakly. */
public final class Catalogs {
  private final Profiles profiles;
  private final Map<@Nullable ClassLoader, Catalog> byLoader = new WeakHashMap<>();

  public Catalogs(Profiles profiles) {
    this.profiles = profiles;
  }

  public Profiles profiles() {
    return profiles;
  }

  public synchronized Catalog of(@Nullable ClassLoader loader) {
    Catalog catalog = byLoader.get(loader);
    if (catalog == null) {
      catalog = new Catalog(profiles, ClassFiles.of(loader));
      byLoader.put(loader, catalog);
    }
    return catalog;
  }

  /** The rules for a loaded class. This reads no file, so it is safe on any thread. */
  public Rules rules(Class<?> type) {
    Set<Rule> rules = new LinkedHashSet<>();
    collect(type, rules);
    return rules.isEmpty() ? Rules.NONE : new Rules(List.copyOf(rules));
  }

  private void collect(@Nullable Class<?> type, Set<Rule> rules) {
    if (type == null || Names.isJdk(Names.of(type))) {
      return;
    }
    Rules known = of(type.getClassLoader()).known(Names.of(type));
    if (known != null) {
      rules.addAll(known.all());
    }
    Rule own = profiles.rule(Names.of(type));
    if (own != null) {
      rules.add(own);
    }
    collect(type.getSuperclass(), rules);
    for (Class<?> each : type.getInterfaces()) {
      collect(each, rules);
    }
  }
}
