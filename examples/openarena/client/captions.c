#include "client/captions.h"

#include <string.h>

#include "wrapper.h"

enum { kLinesOnScreen = 24, kGlyphsAcrossFont = 16 };

static const float kBlack[4] = {0, 0, 0, 1}, kShade[4] = {0, 0, 0, 0.6f};
static const float kWhite[4] = {1, 1, 1, 1}, kRed[4] = {0.8f, 0.1f, 0.1f, 0.9f};

// The engine takes a float as the bits of an int.
static intptr_t Bits(float value) {
  int32_t bits;
  memcpy(&bits, &value, sizeof bits);
  return bits;
}

static void Fill(float x, float y, float width, float height, const float color[4]) {
  engine(kClientSetColor, color);
  engine(kClientDrawImage, Bits(x), Bits(y), Bits(width), Bits(height), Bits(0), Bits(0), Bits(0),
         Bits(0), engine(kClientLoadShader, "white"));
}

// `line` counts from the top of the screen.
static void DrawLabel(const Display* display, float line, const char* text,
                      const float background[4]) {
  const float height = (float)display->height / kLinesOnScreen, width = 0.8f * height;
  const float glyph = 1.0f / kGlyphsAcrossFont, y = line * height;
  float x = height;
  Fill(x - width / 2, y - height / 4, width * (float)(strlen(text) + 1), 1.5f * height, background);
  const intptr_t font = engine(kClientLoadShader, "gfx/2d/bigchars");
  engine(kClientSetColor, kWhite);
  for (const unsigned char* at = (const unsigned char*)text; *at; ++at, x += width) {
    const int column = *at % kGlyphsAcrossFont, row = *at / kGlyphsAcrossFont;
    const float left = glyph * (float)column, top = glyph * (float)row;
    engine(kClientDrawImage, Bits(x), Bits(y), Bits(width), Bits(height), Bits(left), Bits(top),
           Bits(left + glyph), Bits(top + glyph), font);
  }
}

void DrawCaptions(const Display* display, const camdirector_frame* sample) {
  if (sample->replaying) DrawLabel(display, kLinesOnScreen - 4, "REPLAY", kRed);
  if (*sample->subject_name && !sample->target_lost) {
    DrawLabel(display, kLinesOnScreen - 2, sample->subject_name, kShade);
  }
}

void DrawNotice(const Display* display, const char* text) {
  Fill(0, 0, (float)display->width, (float)display->height, kBlack);
  DrawLabel(display, kLinesOnScreen - 2, text, kBlack);
}
