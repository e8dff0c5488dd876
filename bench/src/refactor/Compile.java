// javac, kept warm. For each line of input it compiles the sources below the current folder, and
// prints their errors and an empty line.
import java.io.*;
import java.nio.charset.StandardCharsets;
import java.nio.file.*;
import java.util.*;
import javax.tools.*;

public class Compile {
  public static void main(String[] args) throws IOException {
    var compiler = ToolProvider.getSystemJavaCompiler();
    var files = compiler.getStandardFileManager(null, null, StandardCharsets.UTF_8);
    files.setLocation(StandardLocation.CLASS_PATH, List.of());
    var options = List.of("-proc:none", "-nowarn", "-XDshould-stop.ifNoError=FLOW", "-Xmaxerrs", "1000");
    var input = new BufferedReader(new InputStreamReader(System.in));
    while (input.readLine() != null) {
      var found = new DiagnosticCollector<JavaFileObject>();
      try (var paths = Files.walk(Path.of("src"))) {
        var sources = paths.filter(path -> path.toString().endsWith(".java")).toList();
        compiler.getTask(null, files, found, options, null, files.getJavaFileObjectsFromPaths(sources)).call();
      }
      for (var one : found.getDiagnostics()) {
        if (one.getKind() != Diagnostic.Kind.ERROR) continue;
        var file = one.getSource() == null ? "" : one.getSource().getName();
        System.out.println(file + ":" + one.getLineNumber() + ": " + one.getMessage(null).replaceAll("\\s+", " "));
      }
      System.out.println();
    }
  }
}
