package dev.driftline.actual.distribution;

import com.fasterxml.jackson.databind.JsonNode;
import dev.driftline.actual.state.Platform;
import dev.driftline.base.Hashes;
import dev.driftline.base.ImageReference;
import dev.driftline.base.Json;
import java.net.URI;
import java.net.http.HttpResponse;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A repository's tags, manifests and configs. For one thread. */
final class HttpRepository implements ImageRepository {
  /** The most that Amazon's registry allows. */
  private static final int PAGE = 1000;

  private static final int MOST_PAGES = 1000;
  private static final int MOST_TAGS = 200_000;
  private static final int NOT_FOUND = 404;
  private static final Pattern NEXT = Pattern.compile("<([^<>]*+)>[^<]*?rel=\"?next\\b");
  private static final Pattern DIGEST = Pattern.compile("sha256:[a-f0-9]{64}");

  private final Session session;
  private final ImageReference name;
  private final Map<String, JsonNode> documents = new HashMap<>();

  HttpRepository(Session session, ImageReference name) {
    this.session = session;
    this.name = name;
  }

  @Override
  public List<String> tags() {
    List<String> tags = new ArrayList<>();
    Set<URI> seen = new HashSet<>();
    URI page = uri("tags/list?n=" + PAGE);
    while (seen.add(page) && seen.size() <= MOST_PAGES && tags.size() <= MOST_TAGS) {
      HttpResponse<byte[]> answer = session.ask("GET", page, name.path());
      JsonNode listed =
          answer.statusCode() == NOT_FOUND ? Json.object() : session.json(answer.body());
      if (!listed.has("tags")) {
        throw new RegistryException(
            "The registry lists no tags of " + name.repository() + ". Check the name.");
      }
      tags.addAll(Json.strings(listed.path("tags")));
      Matcher next = NEXT.matcher(String.join(",", answer.headers().allValues("Link")));
      if (!next.find()) {
        return tags;
      }
      page = session.resolve(answer.uri(), next.group(1));
    }
    throw new RegistryException(
        "The tags of %s do not end within the limit of %d pages or %d tags."
            .formatted(name.repository(), MOST_PAGES, MOST_TAGS));
  }

  /** By HEAD, which Docker Hub does not count as a pull. */
  @Override
  public Optional<String> digest(String tag) {
    URI manifest = uri("manifests/" + tag);
    HttpResponse<byte[]> answer = session.ask("HEAD", manifest, name.path());
    if (answer.statusCode() == NOT_FOUND) {
      return Optional.empty();
    }
    return answer
        .headers()
        .firstValue("Docker-Content-Digest")
        .filter(DIGEST.asMatchPredicate())
        .or(() ->
            Optional.of(
                digestOf(
                    session.ask("GET", manifest, name.path()).body()))); // the header is optional
  }

  @Override
  public Optional<String> select(String digest, Platform platform) {
    JsonNode manifest = document("manifests", digest);
    if (!manifest.has("manifests")) {
      return Optional.of(digest).filter(_ -> platform.runs(Platform.of(image(digest).json())));
    }
    Function<JsonNode, Platform> builtFor = entry -> Platform.of(entry.path("platform"));
    return manifest
        .path("manifests")
        .valueStream()
        .filter(entry -> platform.runs(builtFor.apply(entry)))
        .min(Comparator.comparing(builtFor, platform.preference()))
        .map(entry -> valid(Json.text(entry.path("digest"))));
  }

  @Override
  public RemoteImage image(String digest) {
    JsonNode manifest = document("manifests", digest);
    String id = Json.text(manifest.path("config").path("digest"));
    return new RemoteImage(
        id,
        document("blobs", id),
        manifest.path("layers").valueStream().map(layer -> layer.path("size").asLong()).toList());
  }

  private JsonNode document(String kind, String digest) {
    return documents.computeIfAbsent(
        valid(digest),
        _ -> {
          byte[] body = session.ask("GET", uri(kind + "/" + digest), name.path()).body();
          if (!digestOf(body).equals(digest)) {
            throw new RegistryException(
                "The registry does not serve " + name.repository() + "@" + digest + ".");
          }
          return session.json(body);
        });
  }

  private String valid(String digest) {
    if (!DIGEST.matcher(digest).matches()) {
      throw new RegistryException(
          "An image of " + name.repository() + " has a format that Driftline does not read.");
    }
    return digest;
  }

  private URI uri(String path) {
    return session.uri(name.path() + "/" + path);
  }

  private static String digestOf(byte[] body) {
    return "sha256:" + Hashes.sha256(body);
  }
}
