package dev.refscope.blame;

import dev.refscope.code.Names;
import dev.refscope.profile.AppCode;
import dev.refscope.profile.Profiles;

/** Says whose code a class is, by its internal name. */
public record Authors(Profiles profiles, AppCode app) {
  boolean isApplication(String name) {
    return !Names.isJdk(name) && (!profiles.isLibrary(name) || app.isNamed(name));
  }

  /** Whether it is the user's own, and not a framework's. */
  boolean isOwn(String name) {
    return app.isOwn(name);
  }
}
