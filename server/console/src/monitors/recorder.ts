import { download } from "../dom.ts";
import type { Surface } from "./surface.ts";

/** The first that the browser can make. Editors take H.264 most readily. */
const FORMATS = [
  { mimeType: "video/mp4;codecs=avc1.640033", ending: "mp4" },
  { mimeType: "video/webm;codecs=vp8", ending: "webm" },
];
const BITS_A_PIXEL = 6; // each second

/** Saves what a canvas shows as a video file. It pauses while nothing is drawn on the canvas. */
export class Recorder {
  private recorder: MediaRecorder | undefined;
  private pictures = true;
  /** ms recorded up to the last pause, and when the recording last started or went on. */
  private earlier = 0;
  private resumedAt = 0;

  constructor(
    private readonly surface: Surface,
    private readonly onFault: (message: string) => void,
  ) {
    addEventListener("beforeunload", (event) => {
      if (this.recorder) event.preventDefault();
    });
    document.addEventListener("visibilitychange", () => this.pauseOrResume());
  }

  /** Whether the page has anything to draw. */
  set hasPictures(pictures: boolean) {
    this.pictures = pictures;
    this.pauseOrResume();
  }

  /** The length of the video so far, if there is a recording. */
  get seconds(): number | undefined {
    const latest = this.recorder?.state === "recording" ? performance.now() - this.resumedAt : 0;
    return this.recorder && (this.earlier + latest) / 1000;
  }

  get waiting(): boolean {
    return this.recorder?.state === "paused";
  }

  /** `name` is the file's, without the date and the ending. */
  start(name: string): void {
    const format = FORMATS.find(({ mimeType }) => MediaRecorder.isTypeSupported(mimeType));
    if (!format) {
      this.onFault("This browser cannot record video");
      return;
    }
    const { canvas } = this.surface;
    const stream = canvas.captureStream();
    const videoBitsPerSecond = BITS_A_PIXEL * canvas.width * canvas.height;
    const recorder = new MediaRecorder(stream, { mimeType: format.mimeType, videoBitsPerSecond });
    const date = new Date().toISOString().slice(0, 19).replaceAll(":", "-");
    const parts: Blob[] = [];
    recorder.ondataavailable = ({ data }) => parts.push(data);
    recorder.onerror = () => this.onFault("Recording failed; what there was is saved");
    recorder.onstop = () => {
      for (const track of stream.getTracks()) track.stop();
      this.recorder = undefined;
      this.surface.locked = false;
      const video = new Blob(parts, { type: format.mimeType });
      if (video.size > 0) download(video, `${name}-${date}.${format.ending}`);
      else this.onFault("Nothing was recorded");
    };
    recorder.start();
    this.recorder = recorder;
    this.earlier = 0;
    this.resumedAt = performance.now();
    this.surface.locked = true;
  }

  /** Saves the file. */
  stop(): void {
    if (this.recorder?.state !== "inactive") this.recorder?.stop();
  }

  private pauseOrResume(): void {
    const isDrawn = this.pictures && !document.hidden;
    if (!isDrawn && this.recorder?.state === "recording") {
      this.recorder.pause();
      this.earlier += performance.now() - this.resumedAt;
    } else if (isDrawn && this.recorder?.state === "paused") {
      this.recorder.resume();
      this.resumedAt = performance.now();
    }
  }
}
