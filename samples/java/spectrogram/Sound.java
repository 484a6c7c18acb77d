import java.io.Closeable;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.util.Arrays;
import javax.sound.sampled.AudioFormat;
import javax.sound.sampled.AudioInputStream;
import javax.sound.sampled.AudioSystem;
import javax.sound.sampled.UnsupportedAudioFileException;

/** A WAV file, read piece by piece as the mean of its channels, from -1 to 1. */
final class Sound implements Closeable {
    private final Path path;
    private final AudioInputStream stream;
    private final long length;
    private long position;

    Sound(Path path) throws IOException {
        this.path = path;
        AudioInputStream file;
        try {
            file = AudioSystem.getAudioInputStream(path.toFile());
        } catch (UnsupportedAudioFileException error) {
            throw new IOException(path + ": not a WAV file of integer or floating-point samples", error);
        }
        length = file.getFrameLength();
        float rate = file.getFormat().getSampleRate();
        var mono = new AudioFormat(AudioFormat.Encoding.PCM_FLOAT, rate, Float.SIZE, 1, Float.BYTES, rate, true);
        if (length <= 0 || !AudioSystem.isConversionSupported(mono, file.getFormat())) {
            file.close();
            String cause = length <= 0 ? "it has no samples" : "save it as PCM, not " + file.getFormat();
            throw new IOException(path + ": " + cause);
        }
        stream = AudioSystem.getAudioInputStream(mono, file);
    }

    long length() {
        return length;
    }

    float rate() {
        return stream.getFormat().getSampleRate();
    }

    /** Fills the array from {@code offset} on. Silence follows the last sample. */
    void read(float[] samples, int offset) throws IOException {
        int count = (int) Math.min(samples.length - offset, length - position);
        byte[] bytes = stream.readNBytes(count * Float.BYTES);
        position += bytes.length / Float.BYTES;
        if (bytes.length < count * Float.BYTES) {
            throw new IOException(path + ": it ends after " + position + " of the " + length
                    + " samples that its header gives; it was cut short, or written to a pipe");
        }
        ByteBuffer.wrap(bytes).asFloatBuffer().get(samples, offset, count);
        Arrays.fill(samples, offset + count, samples.length, 0);
    }

    @Override
    public void close() throws IOException {
        stream.close();
    }
}
