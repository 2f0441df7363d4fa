package dev.driftline.desired.git;

import dev.driftline.base.DriftlineException;
import java.io.IOException;
import java.util.List;
import java.util.Objects;
import java.util.regex.Pattern;
import org.eclipse.jgit.errors.NoRemoteRepositoryException;

/** Names the cause of a failed fetch. */
final class FetchFailures {
  private static final int LONGEST_DETAIL = 300;

  private record Cause(String signs, String words) {}

  private static final List<Cause> CAUSES =
      List.of(
          new Cause(
              "identification has changed",
              "the server's host key has changed. Find out why before you update known_hosts."),
          new Cause(
              "host key verification failed|host key is known",
              "the server's host key is not known. Connect once with ssh, and check the key."),
          new Cause(
              "permission denied \\(|too many authentication",
              "authentication failed. Check that ssh logs in there without a prompt, by a key or your agent."),
          new Cause(
              "not authorized|authentication is required|authentication not supported|not permitted",
              "authentication failed. Check that git's credential helper has a valid login for it."),
          new Cause("could not resolve|unknownhost", "the server's name does not resolve."),
          new Cause("connection refused", "the server refused the connection."),
          new Cause("timed out|timeout", "the server did not answer in time."),
          new Cause(
              "sslhandshake|secure connection",
              "the server's TLS certificate is not trusted. Name its authority in git's http.sslCAInfo."),
          new Cause(
              "not appear to be a git repository|repository not found",
              "there is no git repository there, or you may not read it."));

  private FetchFailures() {}

  /** A cause that is not known to be the server's may be the mirror's. */
  static DriftlineException explain(IOException fault, String sshErrors, Remote remote) {
    StringBuilder evidence = new StringBuilder(sshErrors);
    String deepest = "";
    for (Throwable cause = fault; cause != null; cause = cause.getCause()) {
      deepest = Objects.toString(cause.getMessage(), deepest);
      evidence.append('\n').append(cause);
    }
    // The address is no evidence: a repository may be called "timeout".
    String text = evidence.toString().replace(remote.address(), "");
    for (Cause cause : CAUSES) {
      if (Pattern.compile(cause.signs(), Pattern.CASE_INSENSITIVE).matcher(text).find()) {
        return new DriftlineException(cause.words(), fault);
      }
    }
    if (sshErrors.isBlank() && fault instanceof NoRemoteRepositoryException) {
      return new DriftlineException(CAUSES.getLast().words(), fault);
    }
    String detail = (sshErrors.isBlank() ? deepest : sshErrors).strip().replaceAll("\\s+", " ");
    String words =
        detail.substring(0, Math.min(detail.length(), LONGEST_DETAIL)).replaceFirst("\\.?$", ".");
    return new Disk.Unusable(words, fault);
  }
}
