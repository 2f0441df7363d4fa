package dev.driftline.actual.transport;

import dev.driftline.base.OperatingSystem;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Turns what ssh printed into a cause and a resolution. */
final class SshFailures {
  /** In the advice, {@code HOST} is the host's name and {@code LOGIN} the command to log in. */
  private record Cause(String pattern, String advice) {}

  private static final List<Cause> CAUSES =
      List.of(
          new Cause(
              "IDENTIFICATION HAS CHANGED|host key for .* has changed",
              "The host key of HOST has changed. If you know why, run LOGIN and remove the old key as it says."),
          new Cause(
              "Host key verification failed",
              "Unknown host key for HOST. Run LOGIN once, and check the fingerprint before you accept it."),
          new Cause(
              "permission denied.*(docker|socket)|connect: permission denied",
              "Permission denied on Docker's socket on HOST. Add the ssh user to the group \"docker\" there."),
          new Cause(
              "Permission denied|Too many authentication failures",
              "ssh authentication failed on HOST. Make LOGIN work with no question, for example by loading your key with ssh-add."),
          new Cause(
              "docker: (command )?not found|command not found: docker|'docker' is not recognized|unknown command: docker",
              "There is no docker command on HOST. Install Docker there, or put it on the PATH of ssh commands."),
          new Cause(
              "Cannot connect to the Docker daemon|dial unix|docker API at",
              "Docker is not running on HOST, or its socket is elsewhere. Start it, or end the address with the socket's path."),
          new Cause(
              "Could not resolve hostname",
              "The name HOST does not resolve. Check its spelling and your ssh configuration."),
          new Cause(
              "Connection refused",
              "Connection refused by HOST. Check that sshd runs there, on that port."),
          new Cause(
              "timed out",
              "The connection to HOST timed out. Check that it is up and that no firewall blocks ssh."),
          new Cause(
              "No route to host|is unreachable",
              "There is no route to HOST. " + OperatingSystem.CURRENT.noRouteAdvice()));

  private static final Pattern PLACEHOLDER = Pattern.compile("HOST|LOGIN");

  private SshFailures() {}

  static String explain(SshTarget target, String errors) {
    String advice =
        CAUSES.stream()
            .filter(cause ->
                Pattern.compile(cause.pattern(), Pattern.CASE_INSENSITIVE).matcher(errors).find())
            .map(Cause::advice)
            .findFirst()
            .orElse(
                "ssh did not reach Docker on HOST. Check that \"docker version\" works after LOGIN.");
    String filled =
        PLACEHOLDER
            .matcher(advice)
            .replaceAll(found ->
                Matcher.quoteReplacement(
                    found.group().equals("HOST")
                        ? target.host()
                        : "\"" + target.loginCommand() + "\""));
    List<String> lines = errors.strip().lines().toList();
    return lines.isEmpty()
        ? filled
        : filled + " ssh said: " + lines.getLast().replaceAll("\\p{Cc}", "?");
  }
}
