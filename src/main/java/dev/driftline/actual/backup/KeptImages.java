package dev.driftline.actual.backup;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.driftline.actual.engine.ApiPath;
import dev.driftline.actual.engine.Engine;
import dev.driftline.actual.engine.EngineException;
import dev.driftline.base.Json;
import dev.driftline.base.Log;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Tags the images that a stack may have to go back to, so that a prune spares them. */
public record KeptImages(Engine engine, String project) {
  public static final String REPOSITORY = "driftline-kept";

  /** The projects for which an image with these tags is kept. */
  public static Stream<String> projects(List<String> tags) {
    return tags.stream()
        .filter(tag -> tag.matches("(.*/)?" + REPOSITORY + ":.+-\\p{XDigit}+"))
        .map(tag -> tag.substring(tag.lastIndexOf(':') + 1, tag.lastIndexOf('-')));
  }

  /** An image that is gone already is no failure. */
  public void keep(String imageId) {
    try {
      tag(imageId, tagOf(imageId));
    } catch (EngineException e) {
      if (e.status() != 404) {
        throw e;
      }
    }
  }

  /**
   * Takes the tag off all others. Removing an image's last tag would remove the image, so the tag
   * first moves to {@code present}, which has a name of its own.
   */
  public void keepOnly(Set<String> imageIds, String present) {
    Set<String> wanted = imageIds.stream().map(this::tagOf).collect(Collectors.toSet());
    ObjectNode filter = Json.object().set("reference", Json.array(List.of(REPOSITORY)));
    for (JsonNode image :
        engine.get(ApiPath.of("/images/json").with("filters", Json.compact(filter)))) {
      String tag = tagOf(image.path("Id").asText());
      if (!wanted.contains(tag)
          && Json.strings(image.path("RepoTags")).stream()
              .anyMatch(name -> name.endsWith(REPOSITORY + ":" + tag))) {
        try {
          tag(present, tag);
          engine.delete(ApiPath.of("/images/{}", REPOSITORY + ":" + tag));
        } catch (EngineException e) {
          Log.debug("the tag {} stays: {}", tag, e);
        }
      }
    }
  }

  private void tag(String image, String tag) {
    engine.post(
        ApiPath.of("/images/{}/tag", image).with("repo", REPOSITORY).with("tag", tag), null);
  }

  private String tagOf(String imageId) {
    return project + "-" + imageId.replaceFirst("^(?:sha256:)?(.{0,12}).*", "$1");
  }
}
