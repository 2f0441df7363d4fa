package dev.driftline.fleet.scan;

import dev.driftline.desired.compose.load.ComposeLoader;
import dev.driftline.desired.compose.model.LoadRequest;
import dev.driftline.desired.compose.model.Project;
import dev.driftline.desired.source.SourceFiles;
import java.lang.reflect.InvocationHandler;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Proxy;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;

/**
 * One stack's loaded projects. The loader sees nothing but its request and what {@link SourceFiles}
 * answers, so a load is not repeated while every one of those answers stays the same.
 */
final class LoadCache {
  /** {@code answer} is {@link #FAILED} where the files threw. */
  private record Question(Method method, Object[] arguments, Object answer) {}

  private record Load(LoadRequest request, List<Question> questions, Project project) {}

  private static final Object FAILED = new Object();

  /** A read loads a stack once for each guess at its folder on the host, and each hidden file. */
  private final Map<List<Object>, Load> loads = new ConcurrentHashMap<>();

  ComposeLoader.Dialect around(ComposeLoader.Dialect loader) {
    return (request, files) -> {
      List<Object> key = List.of(request.files(), request.hostPaths(), files.getClass());
      Load last = loads.get(key);
      if (last != null && last.request().equals(request) && answerAlike(files, last.questions())) {
        return last.project();
      }
      List<Question> questions = new ArrayList<>();
      Project project = loader.load(request, recording(files, questions));
      loads.put(key, new Load(request, List.copyOf(questions), project));
      return project;
    };
  }

  /**
   * In order and up to the first difference, so that nothing is read that a load would not read.
   */
  private static boolean answerAlike(SourceFiles files, List<Question> questions) {
    try {
      for (Question asked : questions) {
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
