// A figure that shows itself off until it is touched. It rests while it is off screen.

/**
 * @param {HTMLElement} root
 * @param {number} milliseconds between steps
 * @param {() => void} advance
 * @returns {() => void} ends the demonstration
 */
export function autoplay(root, milliseconds, advance) {
  if (matchMedia("(prefers-reduced-motion: reduce)").matches) return () => {};
  let timer = 0;
  const observer = new IntersectionObserver((entries) => {
    clearInterval(timer);
    if (entries[entries.length - 1].isIntersecting) timer = setInterval(advance, milliseconds);
  });
  const end = () => {
    observer.disconnect();
    clearInterval(timer);
  };
  observer.observe(root);
  for (const event of ["pointerdown", "focusin"]) root.addEventListener(event, end);
  return end;
}
