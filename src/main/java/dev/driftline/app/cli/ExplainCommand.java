package dev.driftline.app.cli;

import picocli.CommandLine.Command;

/** Holds the things that can be explained. */
@Command(
    name = "explain",
    description =
        "Show how Driftline reads an image reference, or where a swarm can place a service.")
final class ExplainCommand {}
