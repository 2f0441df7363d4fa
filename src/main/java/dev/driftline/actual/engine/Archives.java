package dev.driftline.actual.engine;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.driftline.actual.state.FileKey;
import dev.driftline.actual.state.HostFile;
import dev.driftline.actual.state.LiveFile;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.attribute.FileTime;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import org.apache.commons.compress.archivers.tar.TarArchiveEntry;
import org.apache.commons.compress.archivers.tar.TarArchiveInputStream;
import org.apache.commons.compress.archivers.tar.TarArchiveOutputStream;

/** Files inside containers, running or not. */
public final class Archives {
  private static final int LARGEST_MIB = HostFile.LARGEST_MIB;
  private static final int PERMISSION_BITS = 07777;

  /** Any other status comes from the way to the engine. */
  private static final Set<Integer> ABOUT_A_FILE = Set.of(400, 403, 409, 500, 501);

  private Archives() {}

  /** Writes a file at an absolute path, making its folders. It never replaces a folder. */
  public static void put(
      Engine engine,
      String containerId,
      String path,
      byte[] content,
      int mode,
      long uid,
      long gid) {
    String bytes = new String(content, StandardCharsets.ISO_8859_1);
    put(engine, containerId, path, new LiveFile.Present(bytes, mode, uid, gid, Instant.now()));
  }

  /** The same, with a time of the caller's choice. */
  public static void put(Engine engine, String containerId, String path, LiveFile.Present file) {
    int nameStart = path.lastIndexOf('/') + 1;
    try {
      // Into its own folder, which may be a writable mount in a read-only container.
      extract(
          engine,
          containerId,
          nameStart == 0 ? "/" : path.substring(0, nameStart),
          tar(path.substring(nameStart), file));
    } catch (EngineException e) {
      if (e.status() != 404) {
        throw e;
      }
      extract(engine, containerId, "/", tar(path, file));
    }
  }

  /**
   * Removes a file or an empty folder. The API has no call for that, and a helper's image may have
   * no {@code rm}. But the engine clears a path before it extracts to it, and a link to nothing is
   * never made.
   */
  public static void remove(Engine engine, String containerId, String path) {
    FileKey key = new FileKey(containerId, path);
    LiveFile found = get(engine, key);
    if (found instanceof LiveFile.Present || found.equals(LiveFile.Unreadable.EMPTY_FOLDER)) {
      int nameStart = path.lastIndexOf('/') + 1;
      TarArchiveEntry link =
          new TarArchiveEntry(path.substring(nameStart), TarArchiveEntry.LF_LINK);
      link.setLinkName("nothing-" + UUID.randomUUID());
      try {
        engine.stream(
            ApiCall.putTar(
                archive(containerId, path.substring(0, nameStart)),
                tar(List.of(link), new byte[0])),
            InputStream::readAllBytes);
      } catch (EngineException expected) {
        // The read below tells whether the path is clear.
      }
    }
    if (!(get(engine, key) instanceof LiveFile.Absent)) {
      throw new EngineException(
          "The engine did not remove " + path.substring(path.lastIndexOf('/') + 1) + ".");
    }
  }

  /** Makes symbolic links in the container's root folder, each by its name and target. */
  static void putLinks(Engine engine, String containerId, Map<String, String> links) {
    List<TarArchiveEntry> entries = new ArrayList<>();
    links.forEach((name, target) -> {
      TarArchiveEntry link = new TarArchiveEntry(name, TarArchiveEntry.LF_SYMLINK);
      link.setLinkName(target);
      entries.add(link);
    });
    extract(engine, containerId, "/", tar(entries, new byte[0]));
  }

  /** Gives a folder that lies directly under the container's root another mode. */
  public static void chmodFolder(
      Engine engine, String containerId, String path, HostFile folder, int mode) {
    TarArchiveEntry entry = new TarArchiveEntry(path + "/");
    entry.setMode(mode);
    entry.setUserId(folder.uid());
    entry.setGroupId(folder.gid());
    extract(engine, containerId, "/", tar(List.of(entry), new byte[0]));
  }

  public static LiveFile get(Engine engine, FileKey key) {
    int most = LARGEST_MIB << 20;
    try {
      byte[] tar =
          engine.stream(
              ApiCall.get(archive(key.containerId(), key.path())), body -> body.readNBytes(most));
      return firstFile(tar, tar.length < most);
    } catch (EngineException e) {
      boolean aboutTheFile = e.status() == 404 ? e.saysAbsent() : ABOUT_A_FILE.contains(e.status());
      if (!aboutTheFile) {
        throw e;
      }
      // A bind whose file became a folder on the host, or the reverse, no longer fits its mount
      // point.
      String name = key.path().substring(key.path().lastIndexOf('/') + 1);
      if (e.getMessage().contains(name)
          && e.getMessage().matches("(?s).*(file exists|(not|is) a directory).*")
          && e.status() != 404) {
        return LiveFile.Unreadable.EMPTY_FOLDER;
      }
      boolean absent =
          e.status() == 404
              && !e.getMessage().toLowerCase(Locale.ROOT).contains("no such container");
      return absent ? new LiveFile.Absent() : new LiveFile.Unreadable(e.getMessage());
    }
  }

  private static LiveFile firstFile(byte[] tar, boolean whole) {
    try (TarArchiveInputStream entries =
        new TarArchiveInputStream(new ByteArrayInputStream(tar), UTF_8.name())) {
      TarArchiveEntry entry = entries.getNextEntry();
      if (entry == null) {
        throw new IOException("no entry");
      }
      if (entry.isDirectory()) {
        return entries.getNextEntry() == null
            ? LiveFile.Unreadable.EMPTY_FOLDER
            : LiveFile.Unreadable.FOLDER;
      }
      if (!entry.isFile()
          || entry.isSymbolicLink()
          || entry.isCharacterDevice()
          || entry.isBlockDevice()
          || entry.isFIFO()) {
        return new LiveFile.Unreadable("it is not a regular file");
      }
      if (!whole) {
        return new LiveFile.Unreadable("it is over " + LARGEST_MIB + " MiB");
      }
      return new LiveFile.Present(
          new String(entries.readAllBytes(), StandardCharsets.ISO_8859_1),
          entry.getMode() & PERMISSION_BITS,
          entry.getLongUserId(),
          entry.getLongGroupId(),
          entry.getLastModifiedTime().toInstant());
    } catch (IOException e) {
      throw new EngineException("The engine sent a damaged archive for a file in a container.");
    }
  }

  private static void extract(Engine engine, String containerId, String folder, byte[] tar) {
    engine.stream(
        ApiCall.putTar(archive(containerId, folder).with("noOverwriteDirNonDir", "true"), tar),
        InputStream::readAllBytes);
  }

  public static ApiPath archive(String containerId, String path) {
    return ApiPath.of("/containers/{}/archive", containerId).with("path", path);
  }

  private static byte[] tar(String name, LiveFile.Present file) {
    byte[] content = file.bytes().getBytes(StandardCharsets.ISO_8859_1);
    TarArchiveEntry entry = new TarArchiveEntry(name);
    entry.setSize(content.length);
    entry.setMode(file.mode());
    entry.setUserId(file.uid());
    entry.setGroupId(file.gid());
    entry.setModTime(FileTime.from(file.modified()));
    return tar(List.of(entry), content);
  }

  private static byte[] tar(List<TarArchiveEntry> entries, byte[] content) {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    try (TarArchiveOutputStream out = new TarArchiveOutputStream(bytes, UTF_8.name())) {
      out.setLongFileMode(TarArchiveOutputStream.LONGFILE_POSIX);
      out.setBigNumberMode(TarArchiveOutputStream.BIGNUMBER_POSIX);
      for (TarArchiveEntry entry : entries) {
        out.putArchiveEntry(entry);
        out.write(content);
        out.closeArchiveEntry();
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return bytes.toByteArray();
  }
}
