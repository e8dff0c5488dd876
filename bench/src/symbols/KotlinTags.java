// Prints the functions and types in the files named, as Kotlin's compiler parses them.
import java.nio.file.*;
import org.jetbrains.kotlin.cli.jvm.compiler.*;
import org.jetbrains.kotlin.com.intellij.openapi.util.Disposer;
import org.jetbrains.kotlin.com.intellij.psi.PsiElement;
import org.jetbrains.kotlin.com.intellij.psi.util.PsiTreeUtil;
import org.jetbrains.kotlin.config.CompilerConfiguration;
import org.jetbrains.kotlin.psi.*;

class KotlinTags {
  static PsiElement nameOf(KtNamedDeclaration node) {
    if (node instanceof KtSecondaryConstructor constructor) return constructor.getConstructorKeyword();
    boolean isType = node instanceof KtClassOrObject && !(node instanceof KtEnumEntry) || node instanceof KtTypeAlias;
    return isType || node instanceof KtNamedFunction ? node.getNameIdentifier() : null;
  }

  public static void main(String[] paths) throws Exception {
    var environment = KotlinCoreEnvironment.createForProduction(
        Disposer.newDisposable(), new CompilerConfiguration(), EnvironmentConfigFiles.JVM_CONFIG_FILES);
    var factory = new KtPsiFactory(environment.getProject(), false);
    for (String path : paths) {
      String text = Files.readString(Path.of(path)).replace("\r\n", "\n");
      for (var node : PsiTreeUtil.findChildrenOfType(factory.createFile(text), KtNamedDeclaration.class)) {
        PsiElement name = nameOf(node);
        if (name == null) continue;
        long line = text.chars().limit(name.getTextRange().getStartOffset()).filter(c -> c == '\n').count() + 1;
        System.out.println(path + "\t" + name.getText().replace("`", "") + "\t" + line);
      }
    }
    System.exit(0);
  }
}
