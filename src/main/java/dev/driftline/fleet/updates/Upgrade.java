package dev.driftline.fleet.updates;

import dev.driftline.base.StackId;
import dev.driftline.desired.git.BranchCommit;
import dev.driftline.desired.git.Checkout;
import dev.driftline.drift.edit.SourceEdit;
import dev.driftline.drift.plan.PlanOptions;
import dev.driftline.drift.plan.PlanOptions.Flag;
import dev.driftline.feature.updates.Preview;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * An upgrade that is not written yet. Masked.
 *
 * @param inPlace the edits of files on this computer and on hosts; null if there are none
 * @param inGit those of each git source
 * @param toSync by stack, the services that are due once {@code inPlace} is written
 * @param cautions who else is fed by the edited lines, and what could not be told
 */
public record Upgrade(
    List<Item> items,
    @Nullable SourceEdit inPlace,
    List<GitEdit> inGit,
    Map<StackId, Set<String>> toSync,
    List<String> cautions) {
  /**
   * One service's new image. Both names are as the files spell them, and are the same for a rebuilt
   * tag, which only needs a pull.
   *
   * @param preview null if the registry was not asked, or did not answer
   */
  public record Item(
      StackId stack, String service, String from, String to, @Nullable Preview preview) {
    public boolean onlyPulls() {
      return from.equals(to);
    }
  }

  /** The edits of one git source, which give a patch or a commit. */
  public record GitEdit(Checkout base, SourceEdit edit, String message) {
    public BranchCommit commit(String branch) {
      return BranchCommit.make(base, edit.files(), branch, message);
    }
  }

  /** Those items that read the same but for their hosts, together. */
  public List<List<Item>> alike() {
    return List.copyOf(
        items.stream()
            .collect(
                Collectors.groupingBy(
                    item ->
                        Arrays.asList(
                            item.stack().name(),
                            item.service(),
                            item.from(),
                            item.to(),
                            item.preview()),
                    LinkedHashMap::new,
                    Collectors.toList()))
            .values());
  }

  /** Syncs only what the upgrade changes. A stack's other drift stays. */
  public Map<StackId, PlanOptions> syncs() {
    Map<StackId, PlanOptions> syncs = new LinkedHashMap<>();
    toSync.forEach((stack, services) ->
        syncs.put(
            stack,
            PlanOptions.SYNC
                .forServices(services)
                .with(
                    Flag.PULL,
                    items.stream()
                        .anyMatch(item -> item.stack().equals(stack) && item.onlyPulls()))));
    return syncs;
  }

  /** For one group of {@link #alike}, such as {@code db of wiki on edge, birch}. */
  public static String title(List<Item> alike) {
    Item item = alike.getFirst();
    return "%s of %s on %s"
        .formatted(
            item.service(),
            item.stack().name(),
            alike.stream().map(each -> each.stack().host()).collect(Collectors.joining(", ")));
  }

  /** Those that were chosen, and those that are due with them. */
  public Set<StackId> stacks() {
    return Stream.concat(items.stream().map(Item::stack), toSync.keySet().stream())
        .collect(Collectors.toSet());
  }
}
