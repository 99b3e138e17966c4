package dev.refscope.engine;

import java.nio.file.Path;
import java.time.Duration;
import java.util.List;

/**
 * What to track, and how.
 *
 * @param app packages of the user's own code; empty to infer them
 * @param track more classes to track by their usual method names
 * @param profiles the user's profile files
 * @param mayCollect whether the engine may start a concurrent collection unasked
 * @param late whether classes were loaded before the agent, as after attach
 */
public record Settings(
    Duration interval,
    List<String> app,
    List<String> track,
    List<Path> profiles,
    boolean mayCollect,
    boolean late) {}
