package dev.driftline.desired.compose.load;

import dev.driftline.base.InputException;
import dev.driftline.base.Origin;
import dev.driftline.base.Suggestions;
import dev.driftline.desired.compose.schema.Shape;
import dev.driftline.desired.compose.tree.Budget;
import dev.driftline.desired.compose.tree.Host;
import dev.driftline.desired.compose.tree.Node;
import dev.driftline.desired.compose.tree.Node.Mapping;
import dev.driftline.desired.compose.tree.Node.Scalar;
import dev.driftline.desired.compose.tree.Sources;
import dev.driftline.desired.compose.tree.Variables;
import dev.driftline.desired.compose.tree.Where;
import dev.driftline.desired.source.GitInclude;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** Lays services over those that they extend. */
final class Extends {
  private static final Shape SERVICE = Shape.project().attribute("services").element();
  private static final Pattern REMOTE = Pattern.compile("[a-z]+://|git@");

  /** The services that an {@code extends} without a file can name. */
  private record Scope(
      Path file,
      Set<String> names,
      Function<String, Node> written,
      Resets resets,
      Map<String, Node> resolved) {}

  private record Link(Path file, String service) {}

  private final Variables variables;
  private final Host host;
  private final Sources sources;
  private final Map<Path, Scope> files = new HashMap<>();

  Extends(Variables variables, Host host, Sources sources) {
    this.variables = variables;
    this.host = host;
    this.sources = sources;
  }

  Node resolve(Mapping services, Resets resets, Path file) {
    Scope scope =
        new Scope(file, services.entries().keySet(), services::get, resets, new HashMap<>());
    Mapping resolved = Mapping.empty(services.trace());
    for (String name : scope.names()) {
      resolved.with(name, service(scope, name, new ArrayList<>()));
    }
    return resolved;
  }

  static Path file(Node path, String role, Host host, Sources sources) {
    Origin origin = path.trace().origin();
    Optional<GitInclude> repository = GitInclude.parse(path.text(), origin);
    if (repository.isPresent()) {
      Path named = sources.include(repository.get(), role, origin);
      Path file =
          Discovery.MAIN_NAMES.stream()
              .map(named::resolve)
              .filter(sources::isFile)
              .findFirst()
              .orElse(named);
      return sources.existing(file, role, origin);
    }
    if (REMOTE.matcher(path.text()).lookingAt()) {
      throw new InputException(
          origin,
          "the "
              + role
              + " is remote, and only local files and git repositories can be read. Copy it into the project.");
    }
    return sources.existing(host.localPath(path), role, origin);
  }

  private Node service(Scope scope, String name, List<Link> chain) {
    Node service = scope.resolved().get(name);
    if (service == null) {
      service = scope.written().apply(name);
      if (!service.get("extends").isNull()) {
        Node base = base(scope, name, service.get("extends"), chain);
        Mapping own = Mapping.copyOf(service);
        own.entries().remove("extends");
        Node merged =
            Merge.over(
                scope.resets().under("services").under(name).clear(base, sources), own, SERVICE);
        service = new Mapping(merged.entries(), own.trace(), false);
      }
      scope.resolved().put(name, service);
    }
    return service;
  }

  private Node base(Scope scope, String name, Node reference, List<Link> chain) {
    Origin origin = reference.trace().origin();
    Link link = new Link(scope.file(), name);
    boolean cycle = chain.contains(link);
    chain.add(link);
    if (cycle) {
      throw new InputException(
          origin,
          "extends forms a cycle: "
              + chain.stream().map(Link::service).collect(Collectors.joining(" -> "))
              + ".");
    }
    Budget.checkDepth(chain.size(), "services that extend each other", origin);
    String wanted = reference.get("service").text();
    Scope other =
        reference.get("file").isNull()
            ? scope
            : open(file(reference.get("file"), "extended file", host, sources));
    if (!other.names().contains(wanted)) {
      throw new InputException(
          origin,
          "services."
              + name
              + " extends \""
              + wanted
              + "\", but "
              + other.file().getFileName()
              + " has no such service."
              + Suggestions.didYouMean(wanted, other.names()));
    }
    Node base = service(other, wanted, chain);
    sources.budget().spendOnCopy(base, origin);
    return base;
  }

  private Scope open(Path file) {
    return files.computeIfAbsent(file, this::read);
  }

  private Scope read(Path file) {
    List<Document> documents =
        Document.read(file, Objects.requireNonNull(file.getParent()), variables, sources);
    Set<String> names = new HashSet<>();
    documents.forEach(document -> names.addAll(document.top().get("services").entries().keySet()));
    Resets resets = documents.isEmpty() ? new Resets() : documents.getLast().resets();
    return new Scope(file, names, name -> written(documents, name), resets, new HashMap<>());
  }

  /** As in Compose, only the services that are used have to be valid. */
  private Node written(List<Document> documents, String name) {
    Node service = Scalar.ABSENT;
    for (Document document : documents) {
      Node own =
          new Expansion(sources)
              .expand(
                  document.top().get("services").get(name),
                  SERVICE,
                  Where.TOP.then("services").then(name));
      service =
          Merge.over(
              document.resets().under("services").under(name).clear(service, sources),
              own,
              SERVICE);
    }
    return service;
  }
}
