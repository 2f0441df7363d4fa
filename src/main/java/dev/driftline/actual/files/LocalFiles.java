package dev.driftline.actual.files;

import com.fasterxml.jackson.databind.JsonNode;
import dev.driftline.actual.state.HostFile;
import dev.driftline.base.AtomicFiles;
import dev.driftline.base.Computer;
import dev.driftline.base.Log;
import dev.driftline.base.Slashes;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.AccessDeniedException;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.nio.file.attribute.UserPrincipal;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.function.ToIntFunction;
import java.util.regex.Pattern;
import java.util.stream.Stream;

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

  private final boolean hostsOwn;

  /** {@code lastResort} says that no other route can settle a doubt. */
  LocalFiles(JsonNode info, boolean lastResort) {
    inVirtualMachine =
        !Files.exists(Path.of("/proc/self/mountinfo"))
            || Files.notExists(Path.of(info.path("DockerRootDir").asText("/")));
    boolean sameName = info.path("Name").asText().equals(Computer.machine());
    boolean sameKernel =
        !inVirtualMachine
            && info.path("KernelVersion").asText().equals(System.getProperty("os.version"));
    believesAbsence = lastResort || sameName;
    hostsOwn =
        sameName
            || (lastResort && sameKernel)
            || info.path("OperatingSystem").asText().contains("Docker Desktop");
  }

  @Override
  public boolean isTheHostsOwn() {
    return hostsOwn;
  }

  @Override
  public Map<String, List<String>> list(Set<String> folders, int depth, int most) {
    Map<String, List<String>> found = new HashMap<>();
    for (String folder : folders) {
      // The dot leads through a folder that is itself a link.
      try (Stream<Path> walk = Files.walk(here(folder).resolve("."), depth)) {
        if (isShared(folder)) {
          found.put(
              folder,
              walk.skip(1)
                  .limit(most)
                  .map(path -> Slashes.relative(here(folder), path.normalize()))
                  .toList());
        }
      } catch (IOException | UncheckedIOException | InvalidPathException e) {
        Log.debug("a folder of the host was not listed on this computer");
      }
    }
    return found;
  }

  @Override
  public Map<String, Long> sizes(Set<String> prefixes) {
    Map<String, Long> found = new HashMap<>();
    for (String prefix : prefixes) {
      String start = prefix.substring(prefix.lastIndexOf('/') + 1);
      try (Stream<Path> files = Files.list(here(Slashes.parent(prefix)))) {
        if (isShared(prefix)) {
          found.put(
              prefix,
              files
                  .map(Path::toFile)
                  .filter(file -> file.getName().startsWith(start))
                  .mapToLong(java.io.File::length)
                  .sum());
        }
      } catch (IOException | UncheckedIOException | InvalidPathException e) {
        Log.debug("a folder of the host was not measured on this computer");
      }
    }
    return found;
  }

  @Override
  public Optional<String> replace(String name, byte[] before, byte[] after) {
    try {
      Path file = here(name);
      UserPrincipal owner = Files.getOwner(Files.exists(file) ? file : here(Slashes.parent(name)));
      // Only root could give another's file back to its owner.
      if (!isShared(name)
          || !(Computer.isWindows() || owner.getName().equals(System.getProperty("user.name")))) {
        return Optional.of("permission denied");
      }
      AtomicFiles.replace(file, before, after);
      return Optional.empty();
    } catch (IOException e) {
      return Optional.of(AtomicFiles.reason(e));
    }
  }

  private boolean isShared(String name) {
    return !inVirtualMachine || !SYSTEM.matcher(name).matches();
  }

  private Path here(String name) {
    return Path.of(
        inVirtualMachine ? DesktopPaths.onThisComputer(name, Computer.isWindows()) : name);
  }

  @Override
  public Map<String, HostFile> read(Set<String> paths, Set<String> content) {
    Map<String, HostFile> found = new HashMap<>();
    paths.forEach(path -> found.put(path, read(path, content.contains(path))));
    // A path that only the engine sees is not in this computer's table of mounts either.
    if (!inVirtualMachine && found.containsValue(ELSEWHERE)) {
      found.replace("/proc/self/mountinfo", ELSEWHERE);
    }
    return found;
  }

  private HostFile read(String name, boolean content) {
    boolean ofProcess = name.startsWith("/proc/");
    if (!isShared(name)) {
      return ofProcess ? HostFile.ABSENT : ELSEWHERE;
    }
    try {
      Path path = here(name);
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
      return believesAbsence || ofProcess || Files.isDirectory(here(Slashes.parent(name)))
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
