import dev.tercet.Device;
import dev.tercet.KernelModule;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;
import org.apache.spark.SparkConf;
import org.apache.spark.SparkEnv;
import org.apache.spark.TaskContext;
import org.apache.spark.api.java.JavaSparkContext;
import org.apache.spark.resource.ResourceInformation;

/** Finds where each PNG file of a folder lies in a reference, on Apache Spark. Every executor must see the folder. */
public final class RegisterFolder {
    private RegisterFolder() {}

    public static void main(String[] args) {
        try {
            if (args.length != 2) {
                throw new IllegalArgumentException("usage: RegisterFolder REFERENCE.png FOLDER");
            }
            run(Picture.read(Path.of(args[0])), picturesIn(Path.of(args[1])));
        } catch (IllegalArgumentException | IOException error) {
            System.err.println(error);
            System.exit(1);
        }
    }

    private static void run(Picture picture, List<String> files) {
        try (var spark = new JavaSparkContext(new SparkConf().setAppName("RegisterFolder"))) {
            String backend = spark.getConf().get("spark.tercet.backend", "cuda");
            var reference = spark.broadcast(picture);
            spark.parallelize(files)
                    .mapPartitions(share -> register(backend, reference.value(), share))
                    .collect()
                    .forEach(System.out::println);
        }
    }

    /** Runs on an executor. Handles stay in their process, so each task opens a device for its share of the files. */
    private static Iterator<String> register(String backend, Picture reference, Iterator<String> files) {
        ResourceInformation assigned = TaskContext.get().resourcesJMap().get("gpu");
        List<String> lines = new ArrayList<>();
        try (Device gpu = Device.open(assigned == null ? "emulator" : backend + ":" + assigned.addresses()[0])) {
            KernelModule module = gpu.loadResource(RegisterFolder.class, "register.cl");
            files.forEachRemaining(file -> {
                Path path = Path.of(file);
                try (var registration = new Registration(gpu, module, reference, Picture.read(path))) {
                    Registration.Shift shift = registration.findShift();
                    lines.add(String.format(Locale.ROOT, "%s: shift (%d, %d) on %s in executor %s",
                            path.getFileName(), shift.x(), shift.y(), gpu.info().id(), SparkEnv.get().executorId()));
                } catch (IOException error) {
                    // One damaged picture does not cost the results of the others.
                    lines.add(error.getMessage());
                }
            });
        }
        return lines.iterator();
    }

    private static List<String> picturesIn(Path folder) throws IOException {
        try (Stream<Path> paths = Files.list(folder.toAbsolutePath())) {
            List<String> files = paths.map(Path::toString)
                    .filter(name -> name.toLowerCase(Locale.ROOT).endsWith(".png"))
                    .sorted()
                    .toList();
            if (files.isEmpty()) {
                throw new IOException(folder + " has no PNG file");
            }
            return files;
        }
    }
}
