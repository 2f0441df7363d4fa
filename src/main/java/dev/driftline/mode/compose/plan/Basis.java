package dev.driftline.mode.compose.plan;

import dev.driftline.actual.state.Image;
import dev.driftline.actual.state.Network;
import dev.driftline.base.Hashes;
import dev.driftline.base.Json;
import dev.driftline.drift.plan.Operation;
import dev.driftline.drift.report.FieldComparison;
import dev.driftline.mode.compose.check.MountedFile;
import dev.driftline.mode.compose.check.PendingRestore;
import dev.driftline.mode.compose.check.ResourceAssessment;
import dev.driftline.mode.compose.check.ServiceAssessment;
import dev.driftline.mode.compose.check.StackAssessment;
import dev.driftline.mode.compose.check.StackContext;
import dev.driftline.mode.compose.translate.DesiredService;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** A digest of the files and objects that a plan rests on, to tell when it has gone stale. */
public final class Basis {
  private Basis() {}

  public static String of(StackAssessment stack, List<? extends Operation> operations) {
    StackContext context = stack.context();
    List<String> facts = new ArrayList<>();
    facts.add(Json.compact(context.desired().project().model()));
    facts.add(new TreeMap<>(context.buildDigests()).toString());
    context.projects().members(context.project()).stream()
        .map(container -> container.id() + container.name() + container.running())
        .sorted()
        .forEach(facts::add);

    facts.add(
        PendingRestore.of(context).map(PendingRestore::backup).orElse("")
            + context.config().backup());
    stack.members().helpers().forEach(helper -> facts.add(helper.id()));
    stack.members().interrupted().forEach(pair -> facts.add(String.valueOf(pair.finishable())));
    // Another stack's sync may pull the same image first, which changes nothing for this plan.
    Set<String> fetched =
        operations.stream()
            .filter(operation ->
                operation instanceof ComposeOperation.Pull
                    || operation instanceof ComposeOperation.Build)
            .map(operation -> ImagePlanner.key(operation.target()))
            .collect(Collectors.toSet());
    for (ServiceAssessment assessed : stack.services()) {
      DesiredService service = assessed.service();
      facts.add(Json.compact(service.requests().create(1, stack.members()).body()));
      service.files().forEach(file -> facts.add(file.content()));
      boolean imageMayMove = fetched.contains(ImagePlanner.key(service.image()));
      if (!imageMayMove) {
        facts.add(context.host().image(service.image()).map(Image::id).orElse(""));
      }
      assessed.replicas().stream()
          .flatMap(replica -> Stream.concat(replica.fields().stream(), replica.mounts().stream()))
          .filter(field ->
              field.verdict() != FieldComparison.Verdict.MATCHES
                  && !(imageMayMove && field.field().equals("image")))
          .forEach(field -> facts.add(describe(field)));
    }
    context
        .managedFiles()
        .files()
        .forEach(file -> facts.add(file.hostPath() + file.access() + Hashes.sha256(file.bytes())));
    // A file that its service keeps writing is left alone, and so cannot make a plan stale.
    stack.services().stream()
        .flatMap(service -> service.replicas().stream())
        .flatMap(replica -> replica.files().stream())
        .filter(MountedFile::deliverable)
        .forEach(mounted -> facts.add(describe(mounted.field())));
    for (ResourceAssessment resource : stack.resources()) {
      facts.add(
          resource.live() instanceof Network network
              ? network.id()
              : String.valueOf(resource.live() != null));
      resource.inTheWay().forEach(holder -> facts.add(holder.id()));
      resource.fields().forEach(field -> facts.add(describe(field)));
    }

    stack.obstacles().stream()
        .map(obstacle -> obstacle.finding().message())
        .sorted()
        .forEach(facts::add);
    stack.locks().forEach(lock -> facts.add(lock.message()));
    return Hashes.sha256(String.join("\0", facts));
  }

  private static String describe(FieldComparison field) {
    return field.field() + field.remedy() + (field.actual() == null ? "" : field.actual().reveal());
  }
}
