// Format
export const MILLIMETRES_PER_METRE = 1000;
export const MICROSECONDS_PER_SECOND = 1e6;
export const DEGREES_PER_RADIAN: number = 180 / Math.PI;
