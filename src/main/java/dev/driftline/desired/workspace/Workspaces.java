package dev.driftline.desired.workspace;

import dev.driftline.base.Computer;
import dev.driftline.base.HostAddress;
import dev.driftline.base.InputException;
import dev.driftline.base.Origin;
import dev.driftline.base.yaml.YamlNode;
import dev.driftline.base.yaml.YamlReader;
import dev.driftline.desired.source.FolderFiles;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Finds and reads workspace files. */
public final class Workspaces {
  public static final String FILE_NAME = "driftline.yaml";

  private static final String VERSION = "1";
  private static final List<String> KEYS =
      List.of("version", "hosts", "sources", "stacks", "secret_patterns", "notify");

  private Workspaces() {}

  /**
   * The named file (or folder), else the one in the current folder, else the one last opened in the
   * window. A named one is returned even if it does not exist, so that reading it says so.
   */
  public static Optional<Path> locate(Computer computer, @Nullable Path explicit) {
    if (explicit != null) {
      Path named = computer.workingDirectory().resolve(explicit).normalize();
      return Optional.of(Files.isDirectory(named) ? named.resolve(FILE_NAME) : named);
    }
    // A broken link counts as present: falling back would act on another fleet.
    return Optional.of(computer.workingDirectory().resolve(FILE_NAME))
        .filter(here -> Files.exists(here, LinkOption.NOFOLLOW_LINKS))
        .or(() -> Preferences.load(computer).lastWorkspace().filter(Files::exists));
  }

  /** Throws a {@link DriftlineException} that names the file and line of a fault. */
  public static Workspace read(Path file, Computer computer) {
    return read(file, computer, SourceAccess.of(computer, false));
  }

  /** Fetches the repositories whose folders decide which stacks there are, and no others. */
  public static Workspace read(Path file, Computer computer, SourceAccess access) {
    Path absolute = computer.workingDirectory().resolve(file).normalize();
    return parse(new FolderFiles().read(absolute), absolute, computer, access);
  }

  public static Workspace parse(byte[] bytes, Path file, Computer computer) {
    return parse(bytes, file, computer, SourceAccess.of(computer, true));
  }

  private static Workspace parse(byte[] bytes, Path file, Computer computer, SourceAccess access) {
    YamlNode.Mapping document = document(bytes, file);
    // First, as a newer file is likely to have keys that are unknown here.
    document
        .get("version")
        .ifPresent(node -> requireKnown(new Setting("version", node.origin(), node)));
    Section keys = Section.of(new Setting("workspace", document.origin(), document), KEYS);
    Path base = Objects.requireNonNull(file.toAbsolutePath().getParent());

    Map<String, HostAddress> hosts = new LinkedHashMap<>();
    for (Setting host : keys.entries("hosts")) {
      hosts.put(host.key(), HostReading.read(host, base, computer));
    }
    Map<String, Source> sources = new LinkedHashMap<>();
    for (Setting source : keys.entries("sources")) {
      sources.put(source.key(), Source.read(source, hosts.keySet(), base, computer, access));
    }
    access.requirePreviewed(sources.values());
    StackReading stacks =
        new StackReading(
            hosts.keySet(),
            HostReading.flagged(keys.entries("hosts"), "discover"),
            sources,
            base,
            computer,
            access.allowCommands());
    return new Workspace(
        file,
        Collections.unmodifiableMap(hosts),
        stacks.read(keys.entries("stacks")),
        keys.texts("secret_patterns"),
        HostReading.flagged(keys.entries("hosts"), "read_only"),
        stacks.discovery(keys.entries("stacks")),
        keys.items("notify").stream().map(Receiver::read).toList(),
        access.repositories());
  }

  public static YamlNode.Mapping document(byte[] bytes, Path file) {
    List<YamlNode> documents =
        YamlReader.read(bytes, file).stream()
            .filter(node -> !(node instanceof YamlNode.Scalar scalar && scalar.text().isEmpty()))
            .toList();
    if (documents.size() > 1) {
      throw new InputException(
          documents.get(1).origin(), "a workspace is one YAML document. Remove the --- above.");
    }
    if (documents.isEmpty() || !(documents.getFirst() instanceof YamlNode.Mapping document)) {
      throw new InputException(
          new Origin(file, 1),
          "a workspace starts with \"version: 1\", followed by \"hosts\" and \"stacks\".");
    }
    document
        .get("services")
        .ifPresent(services -> {
          throw new InputException(
              services.origin(),
              "\"services\" belongs in a compose file. A workspace lists \"hosts\" and \"stacks\".");
        });
    return document;
  }

  private static void requireKnown(Setting version) {
    String written = version.text();
    if (!written.matches("[1-9][0-9]{0,8}")) {
      throw version.mustBe(VERSION);
    }
    if (!written.equals(VERSION)) {
      throw version.fault(
          "this workspace has version %s, and this Driftline reads version %s. Upgrade Driftline."
              .formatted(written, VERSION));
    }
  }
}
