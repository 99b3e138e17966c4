package dev.refscope.weave;

import dev.refscope.code.Names;
import dev.refscope.profile.Catalog;
import dev.refscope.profile.Catalogs;
import dev.refscope.profile.Fit;
import dev.refscope.profile.Line;
import dev.refscope.profile.Origin;
import dev.refscope.profile.Rule;
import dev.refscope.site.Notices;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.tree.ClassNode;

/** Tells the user, once each, of the classes and the lines of profiles that are of no use. */
final class Misfits {
  private final Catalogs catalogs;
  private final Notices notices;
  private final Set<String> seen = ConcurrentHashMap.newKeySet();

  /** The lines that have been complained of, as text. */
  private final Set<String> blamed = ConcurrentHashMap.newKeySet();

  Misfits(Catalogs catalogs, Notices notices) {
    this.catalogs = catalogs;
    this.notices = notices;
  }

  void atStart() {
    for (String name : catalogs.profiles().usersClasses()) {
      if (Names.isJdk(name)) {
        sayIsJdk(name);
      }
    }
  }

  /** A class with rules is being woven. */
  void met(ClassNode type, Catalog catalog, @Nullable Problem problem) {
    seen.add(type.name);
    if (problem != null) {
      cannotTrack(type, catalog, problem);
    }
    // Any other class may yet get the subclass that a line is meant for.
    if ((type.access & Opcodes.ACC_FINAL) != 0
        && catalogs.profiles().usersClasses().contains(type.name)) {
      checkLines(type.name, List.of(new Fit(catalog, type.name)), "");
    }
  }

  void atExit(Class<?>[] loaded) {
    for (String name : catalogs.profiles().usersClasses()) {
      List<Class<?>> copies = new ArrayList<>();
      String dotted = Names.dotted(name);
      for (Class<?> type : loaded) {
        if (type.getName().equals(dotted)) {
          copies.add(type);
        }
      }
      if (Names.isJdk(name) || (!copies.isEmpty() && isOfJdkModule(copies.get(0)))) {
        sayIsJdk(name);
      } else if (!copies.isEmpty()
          && !seen.contains(name)
          && copies.get(0).getClassLoader() == null) {
        notices.say("cannot track " + dotted + ": it is on the boot class path");
      } else if (!copies.isEmpty()) {
        checkFamily(name, copies, loaded);
      } else if (!seen.contains(name)) {
        Origin origin = rule(name).origin();
        notices.say(
            origin == null
                ? dotted + ", named in track=, was never loaded"
                : origin.complaint(dotted + " was never loaded"));
      }
    }
  }

  private static boolean isOfJdkModule(Class<?> type) {
    ClassLoader loader = type.getClassLoader();
    return type.getModule().isNamed()
        && (loader == null || loader.equals(ClassLoader.getPlatformClassLoader()));
  }

  private void sayIsJdk(String name) {
    String reason =
        name.startsWith("java/") || !Names.isJdk(name)
            ? "JDK classes cannot be tracked"
            : "JDK classes cannot be tracked, nor any under javax, jdk, sun or com.sun";
    notices.say(
        "cannot track "
            + Names.dotted(name)
            + ": "
            + new Problem(reason, rule(name).origin()).text());
  }

  private void cannotTrack(ClassNode type, Catalog catalog, Problem problem) {
    Origin origin = problem.origin();
    String family = type.name;
    if (origin != null) {
      blamed.add(origin.complaint(""));
      // A line fails for every subclass alike, and a subclass is met before its superclass.
      for (ClassNode each : catalog.files().lineage(type.name)) {
        family = catalog.ownRules(each.name).isCounted() ? each.name : family;
      }
    }
    String named = origin != null && origin.builtIn() ? family : type.name;
    notices.say(
        family + problem.text(), "cannot track " + Names.dotted(named) + ": " + problem.text());
  }

  private void checkFamily(String name, List<Class<?>> copies, Class<?>[] loaded) {
    if (rule(name).usersLines().isEmpty()) {
      return;
    }
    List<Fit> family = new ArrayList<>();
    boolean concrete = false;
    for (Class<?> type : loaded) {
      if (!type.isHidden() && isBelowAny(type, copies)) {
        family.add(new Fit(catalogs.of(type.getClassLoader()), Names.of(type)));
        concrete |= !Modifier.isAbstract(type.getModifiers());
      }
    }
    // An abstract class alone says nothing about the lines for its subclasses.
    if (concrete) {
      checkLines(
          name,
          family,
          family.size() > copies.size() ? "; nor does the line fit a loaded subclass" : "");
    }
  }

  private static boolean isBelowAny(Class<?> type, List<Class<?>> supertypes) {
    for (Class<?> supertype : supertypes) {
      if (supertype.isAssignableFrom(type)) {
        return true;
      }
    }
    return false;
  }

  private void checkLines(String name, List<Fit> family, String ending) {
    for (Line line : rule(name).usersLines()) {
      Origin origin = Objects.requireNonNull(line.origin());
      String lack = lackOfAll(family, line);
      if (lack != null && blamed.add(origin.complaint(""))) {
        notices.say(origin.complaint(Names.dotted(name) + " " + lack + ending));
      }
    }
  }

  private static @Nullable String lackOfAll(List<Fit> family, Line line) {
    String lack = null;
    for (Fit fit : family) {
      lack = fit.lack(line);
      if (lack == null) {
        return null;
      }
    }
    return lack;
  }

  private Rule rule(String name) {
    return catalogs.profiles().usersRule(name);
  }
}
