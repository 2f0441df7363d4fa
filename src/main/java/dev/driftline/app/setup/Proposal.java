package dev.driftline.app.setup;

import java.util.Collections;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * A stack that the workspace could declare.
 *
 * @param files empty for what Compose would find
 * @param hosts where it runs; empty when it runs nowhere
 * @param evidence why these files seem to be that project's
 */
public record Proposal(
    String name,
    String path,
    List<String> files,
    boolean swarm,
    List<String> hosts,
    String evidence) {

  /** From the strongest to the weakest. */
  private enum Match {
    FOLDER("It was deployed from this very folder."),
    NAME_AND_SERVICES("Its name and its services match."),
    SERVICES("It has the same services, under another name."),
    NAME("Only its name matches.");

    final String words;

    Match(String words) {
      this.words = words;
    }
  }

  private record Pairing(Candidate candidate, Match match) {}

  /** Pairs each running project with the folder that fits it best. Other folders come last. */
  public static List<Proposal> in(SourcePlace.Opened source, List<RunningProject> running) {
    List<Candidate> candidates = Candidate.in(source);
    Map<Proposal, Proposal> proposals = new LinkedHashMap<>();
    for (RunningProject project : running) {
      candidates.stream()
          .flatMap(candidate ->
              match(candidate, project).map(match -> new Pairing(candidate, match)).stream())
          .min(Comparator.comparing(Pairing::match))
          .ifPresent(best -> {
            Candidate candidate = best.candidate();
            Proposal stack =
                new Proposal(
                    project.name(),
                    candidate.path(),
                    files(source, candidate, project),
                    project.swarm(),
                    List.of(),
                    "");
            proposals.merge(
                stack,
                stack.on(List.of(project.host()), best.match().words),
                (first, _) ->
                    first.on(
                        Stream.concat(first.hosts.stream(), Stream.of(project.host())).toList(),
                        first.evidence));
          });
    }
    Stream<Proposal> idle =
        candidates.stream()
            .filter(candidate ->
                proposals.keySet().stream().noneMatch(stack -> stack.path.equals(candidate.path())))
            .map(candidate ->
                new Proposal(
                    candidate.project(),
                    candidate.path(),
                    List.of(),
                    false,
                    List.of(),
                    "No undeclared project on your hosts matches it."));
    return Stream.concat(proposals.values().stream(), idle).toList();
  }

  public Proposal on(List<String> chosen, String why) {
    return new Proposal(name, path, files, swarm, chosen, why);
  }

  private static Optional<Match> match(Candidate candidate, RunningProject project) {
    if (candidate.folder().toString().replace('\\', '/').equals(project.workingDir())) {
      return Optional.of(Match.FOLDER);
    }
    boolean named =
        candidate.project().equals(project.name())
            || project.workingDir().endsWith("/" + candidate.folder().getFileName());
    if (named && !Collections.disjoint(candidate.services(), project.services())) {
      return Optional.of(Match.NAME_AND_SERVICES);
    }
    // One service named "app" says nothing.
    if (project.services().size() > 1 && candidate.services().equals(project.services())) {
      return Optional.of(Match.SERVICES);
    }
    return named && candidate.services().isEmpty() ? Optional.of(Match.NAME) : Optional.empty();
  }

  private static List<String> files(
      SourcePlace.Opened source, Candidate candidate, RunningProject project) {
    boolean here =
        project.files().stream()
            .allMatch(file ->
                file.matches("[\\w][^:\\p{Cntrl}]*")
                    && Candidate.isFile(source.tree(), candidate.folder().resolve(file)));
    return here && !project.files().equals(candidate.files()) ? project.files() : List.of();
  }
}
