// The damage around the impact point.

const float kFrostRadius = 0.25;

// Returns the opacity of the crushed glass and the hairline cracks. `offset` is from the impact point, in image sizes.
float computeFrost(vec2 offset) {
  const float kSectorsPerRadian = 12.4;
  const float kMaxCrushedRadius = 0.092;
  float radius = length(offset);

  // Each narrow sector has one hairline crack of random length, which noise bends by up to half a sector.
  float angle = atan(offset.y, radius > 0.0 ? offset.x : 1.0) * kSectorsPerRadian;
  float sector = floor(angle + 0.25);
  float randomValue = computeHash(vec2(sector, 3.0));
  float hairline = computeRamp(0.05 + 0.2 * randomValue * randomValue * randomValue, 0.01, radius);
  if (hairline > 0.0) {
    float angleToHairline = angle + 0.5 * computeValueNoise(offset * 40.0) - sector - 0.3 - 0.4 * randomValue;
    hairline *= max(1.0 - abs(angleToHairline) / kSectorsPerRadian * radius * getMeanSide(), 0.0);
  }

  float crushed = 0.0;
  if (radius < kMaxCrushedRadius)
    crushed = computeRamp(0.055, 0.004, radius * (0.6 + 0.9 * computeValueNoise(offset / max(radius, 1e-5) * 5.0 + 9.0)));
  if (crushed + hairline == 0.0) return 0.0;
  float grain = computeValueNoise(offset * 420.0);
  return min(crushed * (0.45 + 0.6 * grain) + 0.7 * hairline * (0.5 + grain), 0.92);
}
