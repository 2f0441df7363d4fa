package dev.driftline.drift.survey;

import dev.driftline.base.Worded;
import java.util.Comparator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One name: who is promised it, beside who holds it.
 *
 * @param qualified its other spelling, {@code name.network}, where it has one
 * @param promisedTo services, as in {@code shop/db}
 */
public record NameRow(
    String name,
    @Nullable String qualified,
    Type type,
    State state,
    List<String> promisedTo,
    List<Holder> holders) {
  /** Why the name exists. */
  public enum Type implements Worded {
    SERVICE,
    VIRTUAL_IP,
    DNSRR,
    ALIAS,
    TASKS,
    HOSTNAME,
    CONTAINER,
    ROUND_ROBIN,
    NEAREST,
    MACHINE;

    @Override
    public String label() {
      return switch (this) {
        case VIRTUAL_IP -> "Virtual IP";
        case DNSRR -> "DNSRR";
        default -> Worded.super.label();
      };
    }
  }

  /** Whether it leads where it should. */
  public enum State implements Worded {
    ANSWERED,
    /** Nothing answers, and nothing should: a finished job, or no replicas. */
    IDLE,
    UNANSWERED,
    /** Unrelated containers answer. */
    CONTESTED,
    /** A host that may hold it could not be read. */
    UNKNOWN
  }

  /**
   * A container, a virtual IP or a machine.
   *
   * @param host empty for a virtual IP
   */
  public record Holder(String name, String owner, String host, List<String> addresses) {}

  public boolean isCalled(String asked) {
    String plain = asked.endsWith(".") ? asked.substring(0, asked.length() - 1) : asked;
    return plain.equalsIgnoreCase(name) || plain.equalsIgnoreCase(qualified);
  }

  /** The holders in the order of the answer on one host: for a nearest name, its own come first. */
  public List<Holder> seenFrom(String host) {
    return holders.stream()
        .sorted(Comparator.comparing(holder -> type == Type.NEAREST && !holder.host().equals(host)))
        .toList();
  }
}
