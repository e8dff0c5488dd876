/** What draws trees and diagrams. It brings the graph library with it, so it loads on first need. */
export const loadDrawing = () => import('./drawing.ts')
