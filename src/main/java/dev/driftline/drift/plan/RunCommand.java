package dev.driftline.drift.plan;

/** One of a stack's {@code before_sync} commands. {@code reason} is its masked line. */
public record RunCommand(String reason) implements Operation {
  @Override
  public Action action() {
    return Action.RUN;
  }

  @Override
  public String target() {
    return "before_sync";
  }
}
