import type { ComponentChildren } from "preact";
import { Icon, type IconName } from "./Icon";

export interface Tab {
  id: string;
  label: string;
  icon: IconName;
  unread?: number;
  panel: ComponentChildren;
}

interface Props {
  label: string;
  tabs: Tab[];
  current: string;
  onPick(id: string): void;
}

export function TabList({ label, tabs, current, onPick }: Props) {
  function step(event: KeyboardEvent, index: number) {
    const by = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
    const next = by && tabs.at((index + by) % tabs.length);
    if (!next) return;
    onPick(next.id);
    document.getElementById(`tab-${next.id}`)?.focus();
  }
  return (
    <div class="tabs" role="tablist" aria-label={label}>
      {tabs.map((tab, index) => (
        <button
          key={tab.id}
          type="button"
          role="tab"
          id={`tab-${tab.id}`}
          aria-selected={tab.id === current}
          aria-controls={`panel-${tab.id}`}
          tabIndex={tab.id === current ? 0 : -1}
          onClick={() => onPick(tab.id)}
          onKeyDown={(event) => step(event, index)}
        >
          <Icon name={tab.icon} />
          {tab.label}
          {!!tab.unread && (
            <span class="unread">
              {tab.unread}
              <span class="unseen"> unread</span>
            </span>
          )}
        </button>
      ))}
    </div>
  );
}

/** Every panel stays in the page, so that a half-typed message or a zoomed board is kept. */
export function TabPanels({ tabs, current }: Pick<Props, "tabs" | "current">) {
  return (
    <>
      {tabs.map((tab) => (
        <div
          key={tab.id}
          class="tab-panel"
          role="tabpanel"
          id={`panel-${tab.id}`}
          aria-labelledby={`tab-${tab.id}`}
          hidden={tab.id !== current}
        >
          {tab.panel}
        </div>
      ))}
    </>
  );
}
