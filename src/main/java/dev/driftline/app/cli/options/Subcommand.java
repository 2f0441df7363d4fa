package dev.driftline.app.cli.options;

import dev.driftline.app.cli.output.Terminal;
import java.util.Objects;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Spec;

/** A command under {@code driftline}. It returns its exit code. */
public abstract class Subcommand implements Callable<Integer> {
  @Spec private @Nullable CommandSpec spec;

  protected final CommandSpec root() {
    return Objects.requireNonNull(spec).root();
  }

  protected final Invocation invocation() {
    return (Invocation) Objects.requireNonNull(root().mixins().get("invocation")).userObject();
  }

  protected final Terminal terminal() {
    return invocation().terminal();
  }
}
