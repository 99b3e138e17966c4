package dev.refscope.weave;

import dev.refscope.code.Names;
import dev.refscope.profile.Annotations;
import dev.refscope.profile.AppCode;
import dev.refscope.profile.Catalog;
import dev.refscope.profile.Profiles;
import dev.refscope.profile.Rules;
import java.nio.charset.StandardCharsets;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.objectweb.asm.ClassReader;

/** Decides from a class's name and constant pool whether it is worth parsing. */
final class Selector {
  /** What a class needs. */
  enum Need {
    NOTHING,
    /** Hooks in its counting methods, as a library's class. */
    COUNTING,
    /** Those, and its sites. */
    SITES
  }

  private final Profiles profiles;
  private final AppCode app;
  private final Set<String> countedDomains = ConcurrentHashMap.newKeySet();

  Selector(Profiles profiles, AppCode app) {
    this.profiles = profiles;
    this.app = app;
    for (String name : profiles.usersClasses()) {
      countedDomains.add(Names.domainOf(name));
    }
  }

  /** Whether a class of this name could need anything. It reads no class file. */
  boolean isCandidate(String name, Catalog catalog) {
    return !Names.isJdk(name)
        && (isApplication(name, catalog)
            || profiles.rule(name) != null
            || name.startsWith("dev/refscope/"));
  }

  Need need(String name, byte[] bytes, Catalog catalog) {
    String pool = new String(bytes, 0, new ClassReader(bytes).header, StandardCharsets.ISO_8859_1);
    boolean annotated = Annotations.areMentionedIn(pool);
    if (!isApplication(name, catalog)) {
      return annotated || profiles.rule(name) != null ? Need.COUNTING : Need.NOTHING;
    }
    if (annotated) {
      countedDomains.add(Names.domainOf(name));
    }
    // Only class files say which types are annotated, so those are read for likely callers alone.
    boolean mayUseAnnotated =
        countedDomains.contains(Names.domainOf(name))
            || ((app.isOwn(name) || Rules.isReleaseMentionedIn(pool))
                && (!countedDomains.isEmpty() || catalog.seesAnnotations()));
    return mayUseAnnotated || profiles.isMentionedIn(pool) ? Need.SITES : Need.NOTHING;
  }

  private boolean isApplication(String name, Catalog catalog) {
    return !catalog.isLibrary(name) || app.isNamed(name);
  }
}
