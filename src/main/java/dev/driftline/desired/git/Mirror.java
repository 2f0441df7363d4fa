package dev.driftline.desired.git;

import dev.driftline.base.Computer;
import dev.driftline.base.DriftlineException;
import dev.driftline.base.Hashes;
import dev.driftline.base.PrivateFiles;
import dev.driftline.base.Suggestions;
import dev.driftline.base.process.Temporary;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;
import org.eclipse.jgit.api.errors.JGitInternalException;
import org.eclipse.jgit.errors.IncorrectObjectTypeException;
import org.eclipse.jgit.errors.MissingObjectException;
import org.eclipse.jgit.lib.AbbreviatedObjectId;
import org.eclipse.jgit.lib.ObjectId;
import org.eclipse.jgit.lib.ObjectReader;
import org.eclipse.jgit.lib.Ref;
import org.eclipse.jgit.lib.Repository;
import org.eclipse.jgit.revwalk.RevCommit;
import org.eclipse.jgit.revwalk.RevWalk;
import org.eclipse.jgit.storage.file.FileRepositoryBuilder;
import org.eclipse.jgit.transport.FetchResult;
import org.jspecify.annotations.Nullable;

/** A bare copy of one repository in the state folder. Any number of processes may share it. */
final class Mirror {
  /** A file lock keeps out other processes, but not other threads. */
  private static final Map<Path, Object> IN_USE = new ConcurrentHashMap<>();

  private static final List<String> REF_PREFIXES =
      List.of("", "refs/heads/", "refs/tags/", "refs/");

  private final Remote remote;
  private final Computer computer;
  private volatile Path folder;
  private volatile @Nullable String relocation;
  private @Nullable Repository repository;

  /** A ref's commit, and when the remote last confirmed it. */
  record Known(RevCommit commit, @Nullable Instant fetchedAt) {}

  Mirror(Path folder, Remote remote, Computer computer) {
    this.folder = folder;
    this.remote = remote;
    this.computer = computer;
  }

  Remote remote() {
    return remote;
  }

  synchronized Repository repository() throws IOException {
    if (repository == null) {
      Isolation.install();
      repository =
          new FileRepositoryBuilder()
              .setGitDir(folder.resolve("repository").toFile())
              .setBare()
              .build();
    }
    return repository;
  }

  /** Why it lies among the temporary files, and not in the state folder. */
  Optional<String> relocation() {
    return Optional.ofNullable(relocation);
  }

  /**
   * Throws a {@link DriftlineException} that names the cause. Where the stored copy fails and a new
   * one works, that takes its place for now. The stored one is kept, as it may hold commits that a
   * rollback needs and the server has dropped.
   */
  Known fetch(String ref) {
    try {
      return fetchHere(ref);
    } catch (Disk.Unusable fault) {
      Path stored = folder;
      Mirror spare = new Mirror(Disk.spare(stored), remote, computer);
      Known known = spare.attempt(ref).orElseThrow(() -> fault);
      Optional<Known> again = attempt(ref);
      if (again.isPresent()) {
        return again.get(); // it was a passing fault of the network
      }
      moveTo(spare.folder);
      relocation =
          "the mirror in "
              + stored
              + " is damaged, or cannot be written, so the repository was fetched into a temporary folder. Make room there, or remove the mirror.";
      return known;
    }
  }

  private Optional<Known> attempt(String ref) {
    try {
      return Optional.of(fetchHere(ref));
    } catch (Disk.Unusable e) {
      return Optional.empty();
    }
  }

  private synchronized void moveTo(Path spare) {
    folder = spare;
    repository = null;
  }

  private Known fetchHere(String ref) {
    synchronized (IN_USE.computeIfAbsent(folder, _ -> new Object())) {
      try {
        PrivateFiles.createFolders(folder);
        try (FileChannel lock =
            FileChannel.open(
                folder.resolve("lock"), StandardOpenOption.CREATE, StandardOpenOption.WRITE)) {
          lock.lock();
          if (!exists()) {
            Temporary.remove(folder.resolve("repository"));
            repository().create(true);
          }
          RevCommit commit = download(ref);
          Path draft = Files.writeString(folder.resolve("draft"), commit.name());
          Files.move(draft, record(ref), StandardCopyOption.ATOMIC_MOVE);
          return new Known(commit, Instant.now());
        }
      } catch (IOException e) {
        throw Disk.unwritable(folder, e);
      } catch (IllegalArgumentException | IllegalStateException | JGitInternalException e) {
        throw damaged(e);
      }
    }
  }

  /** What the ref was at its last good fetch, else what the mirror happens to know of it. */
  Optional<Known> known(String ref) {
    try {
      if (Files.exists(record(ref))) {
        Instant at = Files.getLastModifiedTime(record(ref)).toInstant();
        return commit(Files.readString(record(ref))).map(commit -> new Known(commit, at));
      }
      Ref found =
          !exists() || ref.equals("HEAD")
              ? null
              : repository().getRefDatabase().firstExactRef(names(ref).toArray(String[]::new));
      return commit(found == null ? ref : found.getObjectId().name())
          .map(commit -> new Known(commit, null));
    } catch (IOException | IllegalArgumentException e) {
      throw damaged(e);
    }
  }

  /**
   * By its ID, or by a start of it that fits no other. A tag's ID gives the commit that it names.
   */
  Optional<RevCommit> commit(String id) {
    if (!exists() || !id.matches("[0-9a-fA-F]{4,40}")) {
      return Optional.empty();
    }
    try (ObjectReader reader = repository().newObjectReader();
        RevWalk walk = new RevWalk(reader)) {
      Collection<ObjectId> matches = reader.resolve(AbbreviatedObjectId.fromString(id));
      return matches.size() == 1
          ? Optional.of(walk.parseCommit(matches.iterator().next()))
          : Optional.empty();
    } catch (MissingObjectException | IncorrectObjectTypeException e) {
      return Optional.empty();
    } catch (IOException | IllegalArgumentException e) {
      throw damaged(e);
    }
  }

  DriftlineException damaged(Exception cause) {
    return new Disk.Unusable(
        "The mirror of "
            + remote
            + " cannot be read. Remove "
            + folder
            + ", and Driftline fetches it anew.",
        cause);
  }

  private RevCommit download(String ref) throws IOException {
    Transfer transfer = new Transfer(repository(), remote, computer, folder);
    List<String> wanted =
        new ArrayList<>(List.of("+refs/heads/*:refs/heads/*", "+refs/tags/*:refs/tags/*"));
    String full = ref.startsWith("refs/") ? ref : "refs/" + ref;
    if (ref.contains("/") && !full.matches("refs/(heads|tags)/.*")) {
      wanted.add("+" + full + "*:" + full + "*"); // as a pattern, it need not exist
    }
    FetchResult result = transfer.fetch(wanted);
    Optional<Ref> named =
        names(ref).stream()
            .flatMap(name -> Stream.ofNullable(result.getAdvertisedRef(name)))
            .findFirst();
    String id = named.map(Ref::getObjectId).map(ObjectId::name).orElse(ref);
    if (commit(id).isEmpty() && ObjectId.isId(id)) {
      try {
        transfer.fetch(List.of(named.map(Ref::getName).orElse(id))); // on no branch
      } catch (DriftlineException expected) {
        // Many servers refuse such a request, and the commit is then missing.
      }
    }
    if (commit(id).isEmpty()
        && named.filter(each -> each.getName().startsWith("refs/")).isPresent()) {
      requireObject(id);
    }
    List<String> offered =
        result.getAdvertisedRefs().stream()
            .map(each -> Repository.shortenRefName(each.getName()))
            .toList();
    return commit(id)
        .orElseThrow(() ->
            new DriftlineException(
                "no such ref. It has no branch, tag or commit \""
                    + ref
                    + "\"."
                    + Suggestions.didYouMean(ref, offered)));
  }

  /** A fetch trusts the mirror's refs, and does not notice that their objects are lost. */
  private void requireObject(String id) {
    try {
      repository().open(ObjectId.fromString(id));
    } catch (IOException e) {
      throw damaged(e);
    }
  }

  private static List<String> names(String ref) {
    return REF_PREFIXES.stream()
        .map(prefix -> prefix + ref)
        .filter(name -> name.equals("HEAD") || name.startsWith("refs/"))
        .toList();
  }

  /** JGit writes the config last. */
  private boolean exists() {
    return Files.exists(folder.resolve("repository/config"));
  }

  private Path record(String ref) {
    return folder.resolve("ref-" + Hashes.sha256(ref).substring(0, 32));
  }
}
