package dev.driftline.actual.build;

import dev.driftline.base.Computer;
import dev.driftline.base.Hashes;
import dev.driftline.base.Slashes;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.FileVisitResult;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.SimpleFileVisitor;
import java.nio.file.attribute.BasicFileAttributes;
import java.nio.file.attribute.PosixFilePermission;
import java.security.DigestInputStream;
import java.security.MessageDigest;
import java.util.HexFormat;
import java.util.Map;
import java.util.TreeMap;

/** Lists what a build can copy from a folder. */
final class ContextFiles extends SimpleFileVisitor<Path> {
  /** Git rewrites its own folder all the time, and differently in each clone. */
  private static final String GIT = ".git";

  private final Path root;
  private final IgnoreRules rules;
  private final Map<String, String> found = new TreeMap<>();

  private ContextFiles(Path root, IgnoreRules rules) {
    this.root = root;
    this.rules = rules;
  }

  /** A description of each entry's content, by its relative path. */
  static Map<String, String> list(Path folder, IgnoreRules rules) throws IOException {
    ContextFiles files = new ContextFiles(folder.toRealPath(), rules);
    Files.walkFileTree(files.root, files);
    return files.found;
  }

  static String hash(Path file) throws IOException {
    MessageDigest digest = Hashes.newSha256();
    try (InputStream in = new DigestInputStream(Files.newInputStream(file), digest)) {
      in.transferTo(OutputStream.nullOutputStream());
    }
    return HexFormat.of().formatHex(digest.digest());
  }

  @Override
  public FileVisitResult preVisitDirectory(Path folder, BasicFileAttributes attributes) {
    if (folder.equals(root)) {
      return FileVisitResult.CONTINUE;
    }
    if (counts(folder)) {
      found.put(name(folder), "folder");
    }
    return folder.endsWith(GIT) || rules.ignoresAllOf(name(folder))
        ? FileVisitResult.SKIP_SUBTREE
        : FileVisitResult.CONTINUE;
  }

  @Override
  public FileVisitResult visitFile(Path file, BasicFileAttributes attributes) throws IOException {
    if (counts(file) && attributes.isSymbolicLink()) {
      found.put(name(file), "link " + Files.readSymbolicLink(file));
    } else if (counts(file) && attributes.isRegularFile()) {
      found.put(name(file), (isExecutable(file) ? "program " : "file ") + hash(file));
    }
    return FileVisitResult.CONTINUE;
  }

  @Override
  public FileVisitResult visitFileFailed(Path file, IOException failure) throws IOException {
    if (counts(file)) {
      throw failure;
    }
    return FileVisitResult.CONTINUE;
  }

  private boolean counts(Path path) {
    return !path.endsWith(GIT) && !rules.ignores(name(path));
  }

  private String name(Path path) {
    return Slashes.relative(root, path);
  }

  /** The other permissions follow the umask of whoever made the checkout. */
  private static boolean isExecutable(Path file) throws IOException {
    return !Computer.isWindows()
        && Files.getPosixFilePermissions(file).contains(PosixFilePermission.OWNER_EXECUTE);
  }
}
