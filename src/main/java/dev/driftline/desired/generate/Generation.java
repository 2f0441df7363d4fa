package dev.driftline.desired.generate;

import dev.driftline.base.Computer;
import dev.driftline.base.DriftlineException;
import dev.driftline.base.InputException;
import dev.driftline.base.OperatingSystem;
import dev.driftline.base.Origin;
import dev.driftline.base.yaml.TextDecoder;
import dev.driftline.base.yaml.YamlNode;
import dev.driftline.base.yaml.YamlReader;
import dev.driftline.desired.compose.model.LoadRequest.Generated;
import dev.driftline.desired.source.SourceFiles;
import dev.driftline.desired.source.WorkFolder;
import dev.driftline.desired.trust.Command;
import dev.driftline.desired.trust.Commands;
import dev.driftline.desired.trust.Launch;
import dev.driftline.desired.trust.SourceCommand;
import dev.driftline.desired.workspace.FluxFile;
import dev.driftline.desired.workspace.Generator;
import dev.driftline.desired.workspace.StackConfig;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What a stack's generators printed, in the order in which it merges.
 *
 * @param names by a document's name in origins, its generator or its file in words
 * @param flux the file that hides the stack's plain files, if there is one
 */
public record Generation(
    List<Generated> documents,
    Map<String, String> names,
    @Nullable FluxFile flux,
    List<Generator> generators) {
  public static final Generation NONE = new Generation(List.of(), Map.of(), null, List.of());

  /**
   * All that a generator sees of this computer's environment: what it takes to run a program as
   * this user.
   */
  private static final Pattern INHERITED =
      Pattern.compile(
          "(?i)PATH|HOME|USER|LOGNAME|LANG|LC_.*|TZ|TMPDIR|XDG_.*|SSH_AUTH_SOCK|DBUS_SESSION_BUS_ADDRESS|SYSTEMROOT|COMSPEC|PATHEXT|TE?MP|USERPROFILE|(LOCAL)?APPDATA");

  /** Runs none of them unless all are approved. */
  public static Generation run(
      StackConfig stack,
      SourceFiles files,
      Commands commands,
      Supplier<WorkFolder> workFolder,
      Computer computer) {
    // Its generators would need the host's folder on this computer.
    FluxFile flux =
        files.isOnHost()
            ? null
            : FluxFile.find(stack.folder(), stack.source().root(), files).orElse(null);
    List<Generator> generators =
        Stream.concat(
                flux == null ? Stream.empty() : flux.generators().stream(),
                stack.source().generate().stream())
            .toList();
    if (generators.isEmpty()) {
      return NONE;
    }
    List<Generated> documents = new ArrayList<>();
    Map<String, String> names = new HashMap<>();
    at(
        generators.getFirst(),
        () -> {
          commands.require(generators.stream().map(Generation::command).toList());
          return true;
        });
    Map<String, String> environment = OperatingSystem.CURRENT.variables(computer.environment());
    environment.keySet().removeIf(name -> !INHERITED.matcher(name).matches());
    environment.putAll(stack.commandVariables());
    try (WorkFolder folder = workFolder.get()) {
      for (Generator generator : generators) {
        String name = "generator-" + (documents.size() + 1);
        Launch launch = new Launch(folder.path(), environment, generator.limit());
        documents.add(
            new Generated(
                name,
                at(
                    generator,
                    () -> yaml(generator, name, commands.capture(command(generator), launch))),
                flux != null));
        names.put(name, command(generator).toString());
      }
    }
    Path patch = flux == null ? null : flux.patchFile();
    if (patch != null && files.isFile(patch) && !isEmpty(files.read(patch), patch)) {
      documents.add(
          new Generated(
              String.valueOf(patch.getFileName()), TextDecoder.decode(files.read(patch), patch)));
    }
    return new Generation(documents, names, flux, generators);
  }

  /** The generator whose output holds this place, in words. */
  public Optional<String> generatorOf(Origin origin) {
    return origin.file().isAbsolute()
        ? Optional.empty()
        : Optional.ofNullable(names.get(String.valueOf(origin.file().getFileName())));
  }

  /** Says which generator a fault's place stands for. */
  public InputException explain(InputException fault) {
    Origin origin = fault.origin();
    return generatorOf(origin)
        .map(generator ->
            new InputException(
                origin,
                fault.getMessage().substring((origin + ": ").length())
                    + " This is the output of the "
                    + generator
                    + "."))
        .orElse(fault);
  }

  /** The patch file is merged after the generators, so the loader knows it as one of them. */
  public Origin inFiles(Origin origin) {
    Path patch = flux == null ? null : flux.patchFile();
    return patch == null || origin.file().isAbsolute() || generatorOf(origin).isPresent()
        ? origin
        : new Origin(patch, origin.line());
  }

  private static Command command(Generator generator) {
    return Command.shell(SourceCommand.Purpose.GENERATOR, generator.command());
  }

  private static String yaml(Generator generator, String name, Commands.Output output) {
    String errors = output.errors().isEmpty() ? "" : " Its standard error: " + output.errors();
    try {
      if (!isEmpty(output.bytes(), Path.of(name))) {
        return TextDecoder.decode(output.bytes(), Path.of(name));
      }
    } catch (InputException e) {
      throw new DriftlineException(
          "The " + command(generator) + " did not print valid YAML. " + e.getMessage() + errors, e);
    }
    throw new DriftlineException(
        "The "
            + command(generator)
            + " printed nothing. If it has nothing to add, let it print \"services: {}\"."
            + errors);
  }

  private static boolean isEmpty(byte[] yaml, Path file) {
    return YamlReader.read(yaml, file).stream()
        .allMatch(document ->
            switch (document) {
              case YamlNode.Scalar scalar -> scalar.type() == YamlNode.Type.NULL;
              case YamlNode.Mapping mapping -> mapping.entries().isEmpty();
              case YamlNode.Sequence _ -> false;
            });
  }

  private static <T> T at(Generator generator, Supplier<T> work) {
    try {
      return work.get();
    } catch (DriftlineException e) {
      throw new InputException(generator.origin(), e.getMessage());
    }
  }

  @Override
  public String toString() {
    return "Generation" + names.keySet(); // the documents may hold secrets
  }
}
