void main() { color = mix(sampleFromImage(vUv), sampleToImage(vUv), smoothstep(0.0, 1.0, uProgress)); }
