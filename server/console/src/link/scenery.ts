import type { Frame, Level as LevelData } from "@camdirector/client";
import { matrixToThree, pointToThree } from "@camdirector/client/three";
import { BufferAttribute } from "three";
import { Level } from "../scene/level.ts";

/** The session's level in the scene's axes, built once for each that the server sends. */
export class Scenery {
  private data: LevelData | undefined;
  private level: Level | undefined;

  at(frame: Frame, data: LevelData | undefined): Level | undefined {
    const { axes } = frame.pose;
    if (data !== this.data) {
      this.data = data;
      this.level?.dispose();
      const corners = data?.corners.slice();
      if (corners) new BufferAttribute(corners, 3).applyMatrix4(matrixToThree(axes));
      this.level = corners && new Level(corners);
    }
    if (data)
      pointToThree(data.place, axes, this.level?.place).add(pointToThree(frame.origin, axes));
    return this.level;
  }
}
