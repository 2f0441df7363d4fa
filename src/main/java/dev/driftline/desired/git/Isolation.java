package dev.driftline.desired.git;

import java.io.PrintStream;
import org.eclipse.jgit.lib.Config;
import org.eclipse.jgit.storage.file.FileBasedConfig;
import org.eclipse.jgit.util.FS;
import org.eclipse.jgit.util.SystemReader;
import org.jspecify.annotations.Nullable;

/**
 * Keeps JGit from the process's environment and from the user's files. Left alone, it writes to the
 * home folder, and times the disk with probe files inside any repository that it reads.
 */
final class Isolation extends SystemReader.Delegate {
  private Isolation() {
    super(SystemReader.getInstance());
  }

  static synchronized void install() {
    if (!(SystemReader.getInstance() instanceof Isolation)) {
      SystemReader.setInstance(new Isolation());
      System.setErr(withoutUploadPack(System.err));
    }
  }

  /** When a fetch from a folder fails on this side, the thread that serves it prints a trace. */
  private static PrintStream withoutUploadPack(PrintStream errors) {
    return new PrintStream(errors, true, errors.charset()) {
      @Override
      public void println(@Nullable Object line) {
        if (!Thread.currentThread().getName().equals("JGit-Upload-Pack")) {
          super.println(line);
        }
      }
    };
  }

  @Override
  public @Nullable String getenv(String variable) {
    return null;
  }

  @Override
  public FileBasedConfig openUserConfig(Config parent, FS fs) {
    return new Fixed(fs);
  }

  @Override
  public FileBasedConfig openSystemConfig(Config parent, FS fs) {
    return new Fixed(fs);
  }

  @Override
  public FileBasedConfig openJGitConfig(Config parent, FS fs) {
    return new Fixed(fs);
  }

  private static final class Fixed extends FileBasedConfig {
    Fixed(FS fs) {
      super(null, null, fs);
      setString("gc", null, "autoDetach", "false"); // a command may exit at any time
      setString("gc", null, "pruneExpire", "1.year.ago"); // a force push orphans applied commits
    }

    @Override
    public @Nullable String getString(String section, @Nullable String subsection, String name) {
      return section.equals("filesystem")
          ? "2 seconds"
          : super.getString(section, subsection, name);
    }

    @Override
    public void load() {}

    @Override
    public void save() {}

    @Override
    public boolean isOutdated() {
      return false;
    }
  }
}
