#include "client/captions.h"

#include <math.h>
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

// `x` and `y` are the top left of the first letter. What does not fit in `room` is left out.
static void DrawLabel(float x, float y, float height, float room, const char* text,
                      const float background[4]) {
  const float width = 0.8f * height, glyph = 1.0f / kGlyphsAcrossFont;
  const float length = fminf((float)strlen(text), floorf(room / width));
  Fill(x - width / 2, y - height / 4, width * (length + 1), 1.5f * height, background);
  const intptr_t font = engine(kClientLoadShader, "gfx/2d/bigchars");
  engine(kClientSetColor, kWhite);
  for (int i = 0; i < (int)length; ++i, x += width) {
    const unsigned char letter = (unsigned char)text[i];
    const int column = letter % kGlyphsAcrossFont, row = letter / kGlyphsAcrossFont;
    const float left = glyph * (float)column, top = glyph * (float)row;
    engine(kClientDrawImage, Bits(x), Bits(y), Bits(width), Bits(height), Bits(left), Bits(top),
           Bits(left + glyph), Bits(top + glyph), font);
  }
}

// `line` counts from the top of the window.
static void DrawLine(Area window, float line, const char* text, const float background[4]) {
  const float height = (float)window.height / kLinesOnScreen;
  DrawLabel(height, line * height, height, (float)window.width - height, text, background);
}

static void DrawCrosshair(const View* view) {
  if (view->eyes_of == kNobody) return;
  const Area area = view->area;
  const float size = (float)area.height / 8;
  const float x = (float)area.x + ((float)area.width - size) / 2;
  const float y = (float)area.y + ((float)area.height - size) / 2;
  engine(kClientSetColor, kWhite);
  engine(kClientDrawImage, Bits(x), Bits(y), Bits(size), Bits(size), Bits(0), Bits(0), Bits(1),
         Bits(1), engine(kClientLoadShader, "gfx/2d/crosshaird"));
}

void DrawCaptions(const View* view) {
  DrawCrosshair(view);
  if (view->replaying) DrawLine(view->area, kLinesOnScreen - 4, "REPLAY", kRed);
  if (*view->subject) DrawLine(view->area, kLinesOnScreen - 2, view->subject, kShade);
}

void DrawInsetCaptions(const View* view) {
  const float x = (float)view->area.x, y = (float)view->area.y;
  const float width = (float)view->area.width, height = (float)view->area.height;
  const float edge = ceilf(height / 100), letter = height / 10;
  DrawCrosshair(view);
  if (*view->subject) {
    DrawLabel(x + 0.4f * letter, y + height - 1.25f * letter, letter, width - letter, view->subject,
              kShade);
  }
  Fill(x - edge, y - edge, width + 2 * edge, edge, kWhite);
  Fill(x - edge, y + height, width + 2 * edge, edge, kWhite);
  Fill(x - edge, y, edge, height, kWhite);
  Fill(x + width, y, edge, height, kWhite);
}

void DrawNotice(const Display* display, const char* text) {
  Fill(0, 0, (float)display->width, (float)display->height, kBlack);
  DrawLine(WholeWindow(display), kLinesOnScreen - 2, text, kBlack);
}
