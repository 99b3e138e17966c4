package dev.refscope.scope;

import dev.refscope.finding.Finding;
import java.util.List;

/**
 * A bug that a scope answers for.
 *
 * @param finding with the totals of this charge alone
 * @param owners the scopes that did it, or may have
 * @param ambiguous whether it is unknown which of them did
 * @param abandoned whether an object was left in the test's instance or in a mock, and not yet lost
 */
public record Charge(
    Finding finding, Mode mode, List<Scope> owners, boolean ambiguous, boolean abandoned) {}
