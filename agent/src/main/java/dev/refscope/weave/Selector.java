package dev.refscope.weave;

import dev.refscope.code.Names;
import dev.refscope.profile.Annotations;
import dev.refscope.profile.AppCode;
import dev.refscope.profile.Catalog;
import dev.refscope.profile.Directive;
import dev.refscope.profile.HolderTypes;
import dev.refscope.profile.Profiles;
import dev.refscope.profile.Rules;
import java.nio.charset.StandardCharsets;
import java.util.HashSet;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.MethodNode;

/** Decides from a class's name and constant pool whether it is worth parsing. */
final class Selector {
  /** What a class needs. */
  enum Need {
    NOTHING,
    /** Hooks in the methods that reject a dead object, as a library's class. */
    GUARDS,
    /** Those, and hooks in its counting methods. */
    COUNTING,
    /** Those, and its sites. */
    SITES
  }

  private static final int TEXT_TAG = 1;
  private static final int CLASS_TAG = 7;

  private static final Directive[] HOOKED = {
    Directive.COUNT,
    Directive.IMMORTAL,
    Directive.POOL_PUSH,
    Directive.POOL_POP,
    Directive.AUTORELEASE
  };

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
        && !name.startsWith("dev/refscope/launch/")
        && (isApplication(name, catalog)
            || profiles.rule(name) != null
            || name.startsWith("dev/refscope/"));
  }

  Need need(String name, byte[] bytes, Catalog catalog) {
    ClassReader reader = new ClassReader(bytes);
    String pool = new String(bytes, 0, reader.header, StandardCharsets.ISO_8859_1);
    boolean annotated = Annotations.areMentionedIn(pool);
    if (!isApplication(name, catalog)) {
      return annotated ? Need.COUNTING : libraryNeed(name, reader, catalog);
    }
    if (annotated) {
      countedDomains.add(Names.domainOf(name));
    }
    boolean own = app.isOwn(name);
    if (annotated
        || profiles.isInStreams(name)
        || (profiles.isMentionedIn(pool)
            && (own || usesLibraryCounts(reader, bytes, pool, catalog)))) {
      return Need.SITES;
    }
    // Only class files say which other types are counted, so those are read for likely callers
    // alone.
    boolean anyType =
        (own || Rules.isReleaseMentionedIn(pool))
            && (!countedDomains.isEmpty() || catalog.seesAnnotations());
    if (own || anyType || countedDomains.contains(Names.domainOf(name))) {
      for (String type : typesIn(reader, bytes)) {
        boolean near =
            anyType || app.isOwn(type) || Names.domainOf(type).equals(Names.domainOf(name));
        if (near && (catalog.isOfInterest(type) || !catalog.rules(type).all().isEmpty())) {
          return Need.SITES;
        } else if (own && app.isOwn(type) && new HolderTypes(catalog).isHolder(type)) {
          return Need.SITES;
        }
      }
    }
    return Need.NOTHING;
  }

  /** Most rules only describe a library's class, and the largest classes are among those. */
  private Need libraryNeed(String name, ClassReader reader, Catalog catalog) {
    if (profiles.rule(name) == null) {
      return Need.NOTHING;
    }
    ClassNode outline = new ClassNode();
    reader.accept(outline, ClassReader.SKIP_CODE | ClassReader.SKIP_DEBUG);
    Rules rules = catalog.learn(outline);
    Rules own = catalog.ownRules(name);
    if (own.isCounted()
        || own.nearest(HOOKED) != null
        || own.isUnfit(outline)
        || (rules.isCounted() && !rules.has(Directive.DEATH))
        || profiles.usersClasses().contains(name)) {
      return Need.COUNTING;
    }
    for (MethodNode method : outline.methods) {
      if (rules.lists(Directive.GUARD, method.name, method.desc)) {
        return Need.GUARDS;
      }
    }
    return Need.NOTHING;
  }

  /** Most of a framework's classes that name a library never touch what it counts. */
  private boolean usesLibraryCounts(
      ClassReader reader, byte[] bytes, String pool, Catalog catalog) {
    for (String type : typesIn(reader, bytes)) {
      if ((catalog.known(type) != null || profiles.rule(type) != null || catalog.isLibrary(type))
          && (catalog.isOfInterest(type) || catalog.rules(type).hasMethodIn(pool))) {
        return true;
      }
    }
    return false;
  }

  /** The classes that a constant pool names, as such or in descriptors. */
  private static Set<String> typesIn(ClassReader reader, byte[] bytes) {
    Set<String> types = new HashSet<>();
    char[] buffer = new char[reader.getMaxStringLength()];
    for (int item = 1; item < reader.getItemCount(); item++) {
      int at = reader.getItem(item);
      if (at > 0 && bytes[at - 1] == CLASS_TAG) {
        types.add(reader.readUTF8(at, buffer));
      } else if (at > 0
          && bytes[at - 1] == TEXT_TAG
          && (bytes[at + 2] == '(' || bytes[at + 2] == 'L')) {
        String text =
            new String(bytes, at + 2, reader.readUnsignedShort(at), StandardCharsets.UTF_8);
        if (text.indexOf(';') > 0 && text.indexOf(' ') < 0 && !text.contains("..")) {
          types.addAll(Names.in(text));
        }
      }
    }
    return types;
  }

  private boolean isApplication(String name, Catalog catalog) {
    return !catalog.isLibrary(name) || app.isNamed(name);
  }
}
