package dev.driftline.desired.git;

import dev.driftline.base.Computer;
import dev.driftline.base.DriftlineException;
import java.io.IOException;
import java.net.URISyntaxException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.Semaphore;
import org.eclipse.jgit.lib.NullProgressMonitor;
import org.eclipse.jgit.lib.Repository;
import org.eclipse.jgit.storage.file.FileRepositoryBuilder;
import org.eclipse.jgit.transport.FetchResult;
import org.eclipse.jgit.transport.RefSpec;
import org.eclipse.jgit.transport.RemoteRefUpdate;
import org.eclipse.jgit.transport.SshTransport;
import org.eclipse.jgit.transport.TagOpt;
import org.eclipse.jgit.transport.Transport;
import org.eclipse.jgit.transport.TransportHttp;
import org.eclipse.jgit.transport.URIish;

/** Fetches into a mirror and pushes from it, by the user's own git and ssh settings. */
record Transfer(Repository mirror, Remote declared, Computer computer, Path folder) {
  private static final int SILENCE_SECONDS = 30;

  /** A default sshd drops logins that come in a burst. */
  private static final Semaphore AT_ONCE = new Semaphore(4, true);

  private interface Use<T> {
    T of(Transport transport) throws IOException;
  }

  FetchResult fetch(List<String> refSpecs) {
    return connected(transport -> {
      transport.setTagOpt(TagOpt.NO_TAGS);
      transport.setRemoveDeletedRefs(true);
      return transport.fetch(
          NullProgressMonitor.INSTANCE, refSpecs.stream().map(RefSpec::new).toList());
    });
  }

  void push(String from, String to) {
    RemoteRefUpdate.Status status =
        connected(transport ->
            transport
                .push(
                    NullProgressMonitor.INSTANCE,
                    List.of(new RemoteRefUpdate(mirror, from, to, false, null, null)))
                .getRemoteUpdate(to)
                .getStatus());
    if (status != RemoteRefUpdate.Status.OK && status != RemoteRefUpdate.Status.UP_TO_DATE) {
      throw new DriftlineException(
          status == RemoteRefUpdate.Status.REJECTED_NONFASTFORWARD
              ? "that branch has other commits. Choose another name."
              : "the server refused it.");
    }
  }

  /** Throws a {@link DriftlineException} whose message is the cause alone. */
  private <T> T connected(Use<T> use) {
    UserGit git = new UserGit(computer, folder);
    Remote remote = declared.folder().isPresent() ? declared : git.rewritten(declared);
    UserSsh ssh = new UserSsh(computer, git);
    AT_ONCE.acquireUninterruptibly();
    try (ssh;
        Transport transport = Transport.open(mirror, uri(remote))) {
      if (transport instanceof SshTransport overSsh) {
        overSsh.setSshSessionFactory(ssh);
      } else if (transport instanceof TransportHttp overHttp) {
        new WebAccess(remote, git, computer).configure(overHttp);
      }
      transport.setTimeout(SILENCE_SECONDS);
      return use.of(transport);
    } catch (IOException e) {
      throw FetchFailures.explain(e, ssh.errors(), remote);
    } catch (URISyntaxException | IllegalArgumentException e) {
      throw new DriftlineException("this is not a valid address or ref.", e);
    } finally {
      AT_ONCE.release();
    }
  }

  private static URIish uri(Remote remote) throws URISyntaxException, IOException {
    Optional<Path> local = remote.folder();
    if (local.isEmpty()) {
      return new URIish(remote.address()); // JGit would store a login in FETCH_HEAD
    }
    Path gitDir = local.get();
    if (Files.isRegularFile(gitDir.resolve(".git"))) {
      gitDir =
          new FileRepositoryBuilder()
              .setWorkTree(gitDir.toFile())
              .setup()
              .getGitCommonDir()
              .toPath();
    }
    return new URIish().setPath(gitDir.toString());
  }
}
