package dev.driftline.fleet.scan;

import dev.driftline.desired.compose.model.LoadRequest;
import dev.driftline.desired.compose.model.Project;
import dev.driftline.desired.source.SourceFiles;
import dev.driftline.mode.api.Mode;
import java.lang.ref.WeakReference;
import java.lang.reflect.InvocationHandler;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Proxy;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.WeakHashMap;
import java.util.concurrent.ConcurrentHashMap;

/**
 * One stack's loaded projects. The loader sees nothing but its request and what {@link SourceFiles}
 * answers, so a load is not repeated while every one of those answers stays the same.
 */
final class LoadCache {
  /** {@code answer} is {@link #FAILED} where the files threw. */
  @SuppressWarnings(
      "ArrayRecordComponent") // as reflection passes them; questions are never compared
  private record Question(Method method, Object[] arguments, Object answer) {}

  private record Request(Mode mode, LoadRequest what) {}

  private record Load(Request request, List<Question> questions, Project project) {}

  private static final Object FAILED = new Object();

  /** What any stack holds, so that one on many hosts is loaded and kept only once. */
  private static final Map<Request, WeakReference<Load>> SHARED =
      Collections.synchronizedMap(new WeakHashMap<>());

  /** A read loads a stack once for each guess at its folder on the host, and each hidden file. */
  private final Map<List<Object>, Load> own = new ConcurrentHashMap<>();

  Project load(Mode mode, LoadRequest what, SourceFiles files) {
    Request request = new Request(mode, what);
    List<Object> key = List.of(what.files(), what.hostPaths(), files.getClass());
    Load load =
        Optional.ofNullable(own.get(key))
            .filter(last -> holds(last, request, files))
            .or(() ->
                Optional.ofNullable(SHARED.get(request))
                    .map(WeakReference::get)
                    .filter(other -> holds(other, request, files)))
            .orElseGet(() -> afresh(request, files));
    own.put(key, load);
    return load.project();
  }

  private static Load afresh(Request request, SourceFiles files) {
    List<Question> questions = new ArrayList<>();
    Project project = request.mode().dialect().load(request.what(), recording(files, questions));
    Load load = new Load(request, List.copyOf(questions), project);
    SHARED.remove(request); // or the entry would live only as long as its earlier key
    SHARED.put(request, new WeakReference<>(load));
    return load;
  }

  /**
   * In order and up to the first difference, so that nothing is read that a load would not read.
   */
  private static boolean holds(Load load, Request request, SourceFiles files) {
    if (!load.request().equals(request)) {
      return false;
    }
    try {
      for (Question asked : load.questions()) {
        if (!comparable(asked.method().invoke(files, asked.arguments())).equals(asked.answer())) {
          return false;
        }
      }
      return true;
    } catch (ReflectiveOperationException e) {
      return false; // the load says what is wrong
    }
  }

  /** A proxy, so that a method which {@link SourceFiles} gains is recorded too. */
  private static SourceFiles recording(SourceFiles files, List<Question> questions) {
    InvocationHandler recorder =
        (_, method, arguments) -> {
          Object noted = FAILED;
          try {
            Object answer = method.invoke(files, arguments);
            noted = comparable(answer);
            return answer;
          } catch (InvocationTargetException e) {
            throw Objects.requireNonNullElse(e.getCause(), e);
          } finally {
            questions.add(new Question(method, arguments, noted));
          }
        };
    return (SourceFiles)
        Proxy.newProxyInstance(
            SourceFiles.class.getClassLoader(), new Class<?>[] {SourceFiles.class}, recorder);
  }

  private static Object comparable(Object answer) {
    return switch (answer) {
      case byte[] bytes -> ByteBuffer.wrap(bytes);
      case Optional<?> maybe -> maybe.map(LoadCache::comparable);
      default -> answer;
    };
  }
}
