package dev.refscope.profile;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One thing that is said about a class.
 *
 * @param origin null for an annotation
 */
public record Line(Directive directive, List<String> words, @Nullable Origin origin) {}
