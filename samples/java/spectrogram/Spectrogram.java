import static dev.tercet.ElementType.COMPLEX64;
import static dev.tercet.ElementType.FLOAT32;
import static dev.tercet.ElementType.UINT8;

import dev.tercet.Device;
import dev.tercet.DeviceFloats;
import dev.tercet.Elementwise;
import dev.tercet.FftSpec;
import dev.tercet.Grid;
import dev.tercet.Layout;
import dev.tercet.Precision;
import dev.tercet.Reduce;
import dev.tercet.Reduction;
import dev.tercet.TercetException;
import java.awt.image.BufferedImage;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import javax.imageio.ImageIO;

/** Draws the spectrogram of a WAV file. The device works on one batch while the next is read, in a few MiB. */
public final class Spectrogram {
    private static final int WINDOW = 1024;
    private static final int HOP = WINDOW / 2;
    private static final int BINS = WINDOW / 2 + 1;
    private static final int MAX_COLUMNS = 2048;
    private static final int FRAMES_PER_BATCH = 256;

    // The scale gives a sine of amplitude 1 a magnitude of 1.
    private static final String KERNEL = """
            kernel void hann_frames(global const float* samples, int hop, global float* frames) {
              const size_t i = get_global_id(0), frame = get_global_id(1), window = get_global_size(0);
              const float weight = (1 - cospi(2.0f * i / window)) * 2 / window;
              frames[frame * window + i] = weight * samples[frame * hop + i];
            }
            """;

    private Spectrogram() {}

    public static void main(String[] args) {
        if (args.length != 2) {
            System.err.println("usage: Spectrogram SOUND.wav PICTURE.png");
            System.exit(1);
        }
        try (var sound = new Sound(Path.of(args[0])); Device gpu = Device.open()) {
            BufferedImage picture = draw(gpu, analyse(gpu, sound));
            try (OutputStream file = Files.newOutputStream(Path.of(args[1]))) {
                ImageIO.write(picture, "png", file);
            }
            System.out.printf(Locale.ROOT, "%s: %.1f s, from 0 to %.0f Hz, in %s%n",
                    gpu.info().id(), sound.length() / sound.rate(), sound.rate() / 2, args[1]);
        } catch (TercetException | IOException error) {
            System.err.println(error);
            System.exit(1);
        }
    }

    /** Magnitudes by column and bin. In a long sound, a column keeps the largest of several frames. */
    private static DeviceFloats analyse(Device gpu, Sound sound) throws IOException {
        int framesPerColumn = ceilDiv(sound.length(), HOP * MAX_COLUMNS);
        int columns = ceilDiv(sound.length(), HOP * framesPerColumn);
        int columnsPerBatch = ceilDiv(FRAMES_PER_BATCH, framesPerColumn);
        int batches = ceilDiv(columns, columnsPerBatch);
        int frameCount = columnsPerBatch * framesPerColumn;

        var hannFrames = gpu.compile(KERNEL).kernel("hann_frames");
        var plan = gpu.planFft(FftSpec.real(Precision.SINGLE, WINDOW).batch(frameCount));
        float[] piece = new float[frameCount * HOP + HOP];
        var samples = gpu.allocate(FLOAT32, piece.length);
        var frames = gpu.allocate(FLOAT32, frameCount, WINDOW);
        var spectra = gpu.allocate(COMPLEX64, frameCount, BINS);
        var magnitudes = gpu.allocate(FLOAT32, columnsPerBatch, framesPerColumn, BINS);
        var peaks = gpu.allocate(FLOAT32, batches, columnsPerBatch, BINS);
        long perBatch = peaks.length() / batches;

        for (int batch = 0; batch < batches; batch++) {
            // Frames overlap, so each piece starts with the end of the last.
            System.arraycopy(piece, piece.length - HOP, piece, 0, HOP);
            sound.read(piece, batch == 0 ? 0 : HOP);
            samples.copyFrom(piece);
            hannFrames.launch(Grid.over(frames), samples, HOP, frames);
            plan.forward(frames, spectra);
            Elementwise.absolute(spectra, magnitudes.reshape(spectra.shape()));
            Reduce.along(magnitudes, peaks.slice(batch * perBatch, perBatch), Reduction.MAX, 1);
            showProgress(batch + 1, batches);
        }
        return peaks.cast(FLOAT32, columns, BINS);
    }

    /** Time runs to the right and frequency up. White is full scale, and black is 100 dB below. */
    private static BufferedImage draw(Device gpu, DeviceFloats peaks) {
        int columns = (int) peaks.shape()[0];
        var grey = gpu.allocate(UINT8, peaks.shape());
        Elementwise.map("clamp(1 + 20 * log10(peak) / 100, 0, 1) * 255 + 0.5f", List.of(peaks), grey);
        var byBin = grey.reshape(BINS, columns);
        Layout.transpose(grey, byBin);

        byte[] pixels = byBin.download();
        var picture = new BufferedImage(columns, BINS, BufferedImage.TYPE_BYTE_GRAY);
        for (int bin = 0; bin < BINS; bin++) {
            byte[] row = Arrays.copyOfRange(pixels, bin * columns, (bin + 1) * columns);
            picture.getRaster().setDataElements(0, BINS - 1 - bin, columns, 1, row);
        }
        return picture;
    }

    private static void showProgress(int done, int total) {
        String bar = "#".repeat(40 * done / total);
        System.err.printf("\r[%-40s] %3d%%%s", bar, 100 * done / total, done == total ? "\n" : "");
    }

    private static int ceilDiv(long dividend, int divisor) {
        return (int) ((dividend + divisor - 1) / divisor);
    }
}
