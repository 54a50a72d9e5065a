export const EXIT = { gateFailed: 1, badInput: 2, gateInconclusive: 3, aborted: 4, interrupted: 130 } as const;

export const GATE_STATUS = { pass: 0, fail: EXIT.gateFailed, inconclusive: EXIT.gateInconclusive } as const;
