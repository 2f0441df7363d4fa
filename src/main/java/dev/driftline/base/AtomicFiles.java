package dev.driftline.base;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.NotDirectoryException;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.PosixFileAttributeView;
import java.nio.file.attribute.PosixFileAttributes;
import java.util.Arrays;
import java.util.Objects;

/** Writes files so that a reader, or a crash, finds either all of the old or all of the new. */
public final class AtomicFiles {
  private AtomicFiles() {}

  /** A link is followed. An existing file keeps its owner and mode; a new one is private. */
  public static void write(Path file, byte[] content) throws IOException {
    boolean exists = Files.exists(file);
    Path target = exists ? file.toRealPath() : file.toAbsolutePath();
    if (exists && !Files.isWritable(target)) {
      throw new AccessDeniedException(target.toString());
    }
    Path draft =
        Files.createTempFile(Objects.requireNonNull(target.getParent()), ".driftline", ".tmp");
    try {
      try (FileChannel channel = FileChannel.open(draft, StandardOpenOption.WRITE)) {
        for (ByteBuffer rest = ByteBuffer.wrap(content); rest.hasRemaining(); ) {
          channel.write(rest);
        }
        channel.force(true);
      }
      if (exists) {
        copyAccess(target, draft);
      }
      Files.move(draft, target, StandardCopyOption.ATOMIC_MOVE);
    } finally {
      Files.deleteIfExists(draft);
    }
  }

  /** As {@link #write}, unless the file no longer holds {@code before}. An absent one is empty. */
  public static void replace(Path file, byte[] before, byte[] after) throws IOException {
    if (!Arrays.equals(Files.exists(file) ? Files.readAllBytes(file) : new byte[0], before)) {
      throw changedMeanwhile(file.toString());
    }
    write(file, after);
  }

  public static DriftlineException changedMeanwhile(String file) {
    return new DriftlineException(
        file + " has changed since the preview, so nothing was written. Try again.");
  }

  /** Writes a new, private file, and never over one. A failure leaves no part of it. */
  public static void create(Path file, byte[] content) throws IOException {
    PrivateFiles.createFile(file);
    try {
      Files.write(file, content, StandardOpenOption.WRITE);
    } catch (IOException e) {
      Files.deleteIfExists(file);
      throw e;
    }
  }

  /** The cause in words; the JDK's message is often just the path. */
  public static String reason(IOException e) {
    return switch (e) {
      case AccessDeniedException _ -> "permission denied";
      case NoSuchFileException _ -> "no such file or folder";
      case NotDirectoryException _ -> "not a folder";
      case FileSystemException other -> Objects.toString(other.getReason(), "a file is in the way");
      default -> Objects.toString(e.getMessage(), "input or output failed");
    };
  }

  private static void copyAccess(Path from, Path to) throws IOException {
    PosixFileAttributeView draft = Files.getFileAttributeView(to, PosixFileAttributeView.class);
    if (draft == null) {
      return;
    }
    PosixFileAttributes old = Files.readAttributes(from, PosixFileAttributes.class);
    draft.setPermissions(old.permissions());
    try {
      draft.setGroup(old.group());
      draft.setOwner(old.owner());
    } catch (FileSystemException expected) {
      // Only root may give a file away. As with any editor, it is then the writer's.
    }
  }
}
