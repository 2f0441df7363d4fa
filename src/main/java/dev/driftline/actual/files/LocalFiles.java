package dev.driftline.actual.files;

import com.fasterxml.jackson.databind.JsonNode;
import dev.driftline.actual.state.HostFile;
import dev.driftline.base.Computer;
import dev.driftline.base.Slashes;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.AccessDeniedException;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.time.Instant;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.function.ToIntFunction;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** The files of an engine behind a local socket, as far as this computer has the same ones. */
final class LocalFiles implements HostFiles.Route {
  private static final Pattern SYSTEM =
      Pattern.compile("/(proc|etc|usr|lib|boot|var(?!/folders/))(/.*)?");
  private static final HostFile ELSEWHERE =
      HostFile.unknown("the engine does not see the same files as this computer");

  /** As under Docker Desktop, where only the user's own folders are shared. */
  private final boolean inVirtualMachine;

  /** Whether a path is taken to be absent even where its folder is absent too. */
  private final boolean believesAbsence;

  /** {@code lastResort} says that no other route can settle a doubt. */
  LocalFiles(JsonNode info, boolean lastResort) {
    inVirtualMachine =
        !Files.exists(Path.of("/proc/self/mountinfo"))
            || Files.notExists(Path.of(info.path("DockerRootDir").asText("/")));
    believesAbsence = lastResort || info.path("Name").asText().equals(Computer.machine());
  }

  @Override
  public Map<String, HostFile> read(Set<String> paths, Set<String> content) {
    return paths.stream()
        .collect(Collectors.toMap(path -> path, path -> read(path, content.contains(path))));
  }

  private HostFile read(String name, boolean content) {
    boolean ofProcess = name.startsWith("/proc/");
    if (inVirtualMachine && SYSTEM.matcher(name).matches()) {
      return ofProcess ? HostFile.ABSENT : ELSEWHERE;
    }
    try {
      Path path = Path.of(name);
      HostFile file = stat(path);
      if (!content || file.type() != HostFile.Type.FILE) {
        return file;
      }
      try (InputStream in = Files.newInputStream(path)) {
        byte[] bytes = in.readNBytes((HostFile.LARGEST_MIB << 20) + 1);
        return bytes.length > HostFile.LARGEST_MIB << 20
            ? file
            : file.withBytes(new String(bytes, StandardCharsets.ISO_8859_1));
      }
    } catch (NoSuchFileException e) {
      return believesAbsence || ofProcess || Files.isDirectory(Path.of(Slashes.parent(name)))
          ? HostFile.ABSENT
          : ELSEWHERE;
    } catch (AccessDeniedException e) {
      return HostFile.unknown("permission denied");
    } catch (IOException | InvalidPathException e) {
      return HostFile.unknown(String.valueOf(e.getMessage()));
    }
  }

  private static HostFile stat(Path path) throws IOException {
    Map<String, Object> all = Files.readAttributes(path, Computer.isWindows() ? "*" : "unix:*");
    Function<String, Instant> time =
        key -> all.get(key) instanceof FileTime known ? known.toInstant() : Instant.EPOCH;
    ToIntFunction<String> number = key -> all.get(key) instanceof Integer known ? known : 0;
    HostFile.Type type =
        Boolean.TRUE.equals(all.get("isRegularFile"))
            ? HostFile.Type.FILE
            : (Boolean.TRUE.equals(all.get("isDirectory"))
                ? HostFile.Type.FOLDER
                : HostFile.Type.OTHER);
    Instant modified = time.apply("lastModifiedTime");
    return new HostFile(
        type,
        path.toRealPath().toString(),
        number.applyAsInt("mode") & 07777,
        Integer.toUnsignedLong(number.applyAsInt("uid")),
        Integer.toUnsignedLong(number.applyAsInt("gid")),
        modified,
        all.containsKey("ctime") ? time.apply("ctime") : modified,
        // Java gives the time of the last write where the file system keeps no birth time.
        time.apply("creationTime").equals(modified) ? Instant.EPOCH : time.apply("creationTime"),
        null);
  }
}
